/** The arena: one question to two profiles, side by side in the main area. */

import { lazy } from 'react';
import type { Feature } from '../../feature';
import { usePanel } from '../../state';
import { MenuItem } from '../../ui';
import { openArena } from './opening';

export const feature: Feature = { panelMenu: ArenaItem, tabs: { arena: lazy(() => import('./ArenaTab')) } };

function ArenaItem() {
  const { trans, chat, sender, openTab } = usePanel();
  // A persona or knowledge that was chosen for a chat that has not begun must reach the arena too.
  async function open() {
    const { persona, knowledge } = chat.state.pending;
    openArena({ openTab, trans }, persona || knowledge?.length ? await sender.ensureConversation() : chat.id);
  }

  return openTab && <MenuItem label={trans.__('Compare two models')} icon="columns" onClick={open} />;
}
