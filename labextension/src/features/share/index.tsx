/** Share links: make one after a preview, and list and revoke them. */

import { lazy } from 'react';
import type { Feature, Slots } from '../../feature';
import { usePanel } from '../../state';
import { screenItem, ScreenItem } from '../../ui';
import { useMayShare } from './shares';

export const feature: Feature = {
  conversationMenu: ShareItem,
  rowMenu: ShareItem,
  panelMenu: screenItem('shares', 'globe', trans => trans.__('Share links'), useMayShare),
  screens: { share: lazy(() => import('./ShareScreen')), shares: lazy(() => import('./LinksScreen')) }
};

function ShareItem({ conversation }: Slots['rowMenu']) {
  const { trans } = usePanel();
  return (
    useMayShare() && <ScreenItem label={trans.__('Share…')} icon="link" screen="share" args={{ id: conversation.id }} />
  );
}
