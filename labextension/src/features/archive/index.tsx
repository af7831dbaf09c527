/** The archive: conversations that are put away, whole, until they are restored or deleted. */

import { lazy } from 'react';
import type { Feature, Slots } from '../../feature';
import { usePanel, usePerPanel } from '../../state';
import { Icon, MenuItem } from '../../ui';
import { archivesOf } from './archives';
import './archive.css';

export const feature: Feature = {
  conversationMenu: ArchiveItem,
  rowMenu: ArchiveItem,
  listSection: ArchivedButton,
  screens: { archives: lazy(() => import('./ArchivesScreen')), archive: lazy(() => import('./ArchiveScreen')) }
};

function ArchiveItem({ conversation }: Slots['rowMenu']) {
  const { trans } = usePanel();
  const { archive } = usePerPanel(archivesOf);
  return (
    <MenuItem
      label={trans.__('Archive')}
      icon="archive"
      disabled={!!conversation.running_turn_id}
      onClick={() => archive(conversation.id)}
    />
  );
}

function ArchivedButton() {
  const { trans, navigation } = usePanel();
  return (
    <button type="button" className="hc-archived-button hc-row" onClick={() => navigation.show('archives')}>
      <Icon name="archive" />
      <span className="hc-spacer">{trans.__('Archived')}</span>
      <Icon name="right" />
    </button>
  );
}
