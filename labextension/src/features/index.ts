/** Every feature's views, in the order that they fill a slot. */

import { lazy } from 'react';
import type { Feature } from '../feature';
import { screenItem } from '../ui';
import { feature as apps } from './apps';
import { feature as archive } from './archive';
import { feature as arena } from './arena';
import { feature as context } from './context';
import { feature as knowledge } from './knowledge';
import { feature as memory } from './memory';
import { feature as notebook } from './notebook';
import { feature as personas } from './personas';
import { feature as search } from './search';
import { feature as sessions } from './sessions';
import { feature as share } from './share';
import { feature as transfer } from './transfer';

const ProfilesScreen = lazy(() => import('./profiles/ProfilesScreen'));

const profiles: Feature = {
  panelMenu: screenItem('profiles', 'key', trans => trans.__('Model profiles')),
  // The list opens a profile under a second name, so that Back returns to the list.
  screens: { profiles: ProfilesScreen, profile: ProfilesScreen }
};
const settings: Feature = {
  settingsMenu: screenItem('settings', 'settings', trans => trans.__('Conversation settings')),
  screens: { settings: lazy(() => import('./settings/SettingsScreen')) }
};
const tools: Feature = {
  settingsMenu: screenItem('tools', 'tool', trans => trans.__('Tools')),
  screens: { tools: lazy(() => import('./tools/ToolsScreen')) }
};
const usage: Feature = {
  panelMenu: screenItem('usage', 'chart', trans => trans.__('Usage')),
  screens: { usage: lazy(() => import('./usage/UsageScreen')) }
};

export const features = [
  profiles,
  settings,
  context,
  notebook,
  personas,
  memory,
  apps,
  tools,
  knowledge,
  sessions,
  usage,
  arena,
  search,
  archive,
  transfer,
  share
];
