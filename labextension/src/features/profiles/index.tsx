/** Model profiles: their list and their form. */

import { lazy } from 'react';
import type { Feature } from '../../feature';
import { screenItem } from '../../ui';

const ProfilesScreen = lazy(() => import('./ProfilesScreen'));

// The list opens a profile under a second name, so that Back returns to the list.
export const feature: Feature = {
  panelMenu: screenItem('profiles', 'key', trans => trans.__('Model profiles')),
  screens: { profiles: ProfilesScreen, profile: ProfilesScreen }
};
