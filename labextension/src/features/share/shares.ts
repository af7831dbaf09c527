/** The user's share links: previewing, making and revoking one, and who may open them. */

import type { Share, ShareRequest } from '../../client/wire.generated';
import { perPanel } from '../../feature';
import { useCapabilities } from '../../state';
import { useAsked, useCached } from '../../state/fetching';

export const sharesOf = perPanel(({ api, trans, dialogs }) => ({
  addressOf: ({ path }: Share) => api.address(path),

  create: (conversation_id: string, body: ShareRequest) =>
    api.call('POST conversations/{conversation_id}/shares', { conversation_id, body }),

  async revoke({ id, title }: Share, onRevoked: () => unknown) {
    const body = trans.__('The link to “%1” will stop working for everyone.', title);
    if (await dialogs.confirm({ title: trans.__('Revoke link?'), body, action: trans.__('Revoke'), danger: true })) {
      await api.call('DELETE shares/{share_id}', { share_id: id });
      await onRevoked();
    }
  }
}));

export const useSharing = () => useCapabilities()?.sharing;

export const useMayShare = () => useSharing() !== 'off';

export const useShares = (conversation_id?: string) => useCached('GET shares', { conversation_id });

export const usePreview = (conversation_id: string, body: ShareRequest) =>
  useAsked('POST conversations/{conversation_id}/shares/preview', { conversation_id, body });
