/** The lasting facts that every conversation is told. */

import { lazy } from 'react';
import type { Feature } from '../../feature';
import { screenItem } from '../../ui';
import { Learned } from './Learned';
import { useMemoryAllowed } from './memory';

export const feature: Feature = {
  panelMenu: screenItem('memory', 'memory', trans => trans.__('Memory'), useMemoryAllowed),
  status: Learned,
  screens: { memory: lazy(() => import('./MemoryScreen')) }
};
