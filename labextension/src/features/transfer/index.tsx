/** Export a conversation to a file, and import files as conversations. */

import { lazy } from 'react';
import type { Feature, Slots } from '../../feature';
import { usePanel } from '../../state';
import { screenItem, ScreenItem } from '../../ui';

export const feature: Feature = {
  conversationMenu: ExportItem,
  rowMenu: ExportItem,
  panelMenu: screenItem('import', 'upload', trans => trans.__('Import…')),
  screens: { export: lazy(() => import('./ExportScreen')), import: lazy(() => import('./ImportScreen')) }
};

function ExportItem({ conversation }: Slots['rowMenu']) {
  const { trans } = usePanel();
  return <ScreenItem label={trans.__('Export…')} icon="download" screen="export" args={{ id: conversation.id }} />;
}
