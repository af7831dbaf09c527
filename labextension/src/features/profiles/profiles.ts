/** Saving, testing and deleting profiles, and listing an endpoint's models. */

import { useState } from 'react';
import type { Params } from '../../client/api';
import type { Profile, Trial } from '../../client/wire.generated';
import { messageOf } from '../../errors';
import { perPanel } from '../../feature';
import { useAsked } from '../../state/fetching';

export type ProfileRequest = Params<'POST profiles'>['body'];
type TrialRequest = Params<'POST profiles/test'>['body'];

export const failedTrial = (error: unknown): Trial => ({ ok: false, message: messageOf(error) });

export const profilesOf = perPanel(({ api, cache, trans, dialogs }) => ({
  test: (body: TrialRequest) => api.call('POST profiles/test', { body }).catch(failedTrial),

  async save(profile_id: string | undefined, body: ProfileRequest) {
    await (profile_id
      ? api.call('PATCH profiles/{profile_id}', { profile_id, body })
      : api.call('POST profiles', { body }));
    await cache.entry('GET profiles').refresh();
  },

  makeDefault: (profile_id: string) =>
    api.call('PATCH profiles/{profile_id}', { profile_id, body: { is_default: true } }),

  async remove({ id, name }: Profile) {
    const body = trans.__(
      '“%1” and its key will be deleted. Its conversations stay, and can go on with another profile.',
      name
    );
    if (await dialogs.confirm({ title: trans.__('Delete profile?'), body, action: trans.__('Delete'), danger: true })) {
      await api.call('DELETE profiles/{profile_id}', { profile_id: id });
    }
  }
}));

/** The endpoint's models, asked for by `load`: once for each address and key, and again after a failure. */
export function useListing(body: TrialRequest) {
  const [wanted, setWanted] = useState<string>();
  const asked = wanted === JSON.stringify(body);
  const { data, error, status, refresh } = useAsked('POST profiles/models', asked ? { body } : null);
  /** This server will not use the address or the key, so typing a name would not help. */
  const refused = status === 400 || status === 403;
  return {
    listing: asked ? { models: data?.items, error, refused } : null,
    load: () => (error ? refresh() : setWanted(JSON.stringify(body)))
  };
}
