/** Saving, testing and deleting profiles, and listing an endpoint's models. */

import { useState } from 'react';
import { type Params, statusOf } from '../../client/api';
import type { Model, Profile, Trial } from '../../client/wire.generated';
import { messageOf } from '../../errors';
import { perPanel } from '../../feature';
import { usePerPanel } from '../../state';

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

  async forgetLessons(profile_id: string) {
    await api.call('DELETE profiles/{profile_id}/learned', { profile_id });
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

/** `refused`: this server will not use the address or the key, so typing a name would not help. */
type Listing = { request: string; models?: Model[]; error?: string; refused?: boolean };

/** The endpoint's models, asked for by `load` alone: once for each address and key, and again after a failure. */
export function useListing(body: TrialRequest) {
  const api = usePerPanel(({ api }) => api);
  const request = JSON.stringify(body);
  const [latest, setLatest] = useState<Listing | null>(null);
  const listing = latest?.request === request ? latest : null;

  async function load() {
    if (!listing || listing.error) {
      setLatest({ request });
      const answer = await api.call('POST profiles/models', { body }).then(
        ({ items }) => ({ models: items }),
        error => ({ error: messageOf(error), refused: statusOf(error) === 400 || statusOf(error) === 403 })
      );
      setLatest(now => (now?.request === request ? { request, ...answer } : now));
    }
  }

  return { listing, load };
}
