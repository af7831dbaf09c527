/** The Tools panel: each MCP server's state, and which tools a conversation uses. */

import { lazy } from 'react';
import type { Feature } from '../../feature';
import { screenItem } from '../../ui';

export const feature: Feature = {
  settingsMenu: screenItem('tools', 'tool', trans => trans.__('Tools')),
  screens: { tools: lazy(() => import('./ToolsScreen')) }
};
