/** A conversation's settings. */

import { lazy } from 'react';
import type { Feature } from '../../feature';
import { screenItem } from '../../ui';

export const feature: Feature = {
  settingsMenu: screenItem('settings', 'settings', trans => trans.__('Conversation settings')),
  screens: { settings: lazy(() => import('./SettingsScreen')) }
};
