/** Tokens and cost. */

import { lazy } from 'react';
import type { Feature } from '../../feature';
import { screenItem } from '../../ui';

export const feature: Feature = {
  panelMenu: screenItem('usage', 'chart', trans => trans.__('Usage')),
  screens: { usage: lazy(() => import('./UsageScreen')) }
};
