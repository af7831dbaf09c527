/** The draft's attachments as the model would get them: the server cuts those that do not fit the window. */

import { useContext, useMemo } from 'react';
import type { Attached, ContextPart } from '../client/wire.generated';
import type { Attachment } from './draft';
import { Entry } from './entry';
import { useEntry } from './fetching';
import { PanelContext, useSettings, useStore } from './hooks';
import { useProfile } from './profiles';

const TYPED_STEP = 200; // characters of the message, after which the server is asked again

/** Undefined until the server has answered, and where nothing can be cut. */
export function useFitted(attachments: Attachment[]): Map<Attached, ContextPart> | undefined {
  const { api, draft } = useContext(PanelContext)!;
  const { budget, model, system_prompt, persona } = useSettings();
  const profile = useProfile();
  const typed = useStore(draft, state => Math.floor(state.text.length / TYPED_STEP));
  const entry = useMemo(() => {
    const context = attachments.flatMap(one => one.context ?? []);
    if (!profile || !context.some(one => one.keep)) {
      return null;
    }
    const settings = { profile_id: profile.id, budget, model, system_prompt, persona };
    return new Entry(async () => {
      const fitted = await api.call('POST material/fit', { body: { settings, context, text: draft.state.text } });
      return new Map(context.map((one, at) => [one, fitted.context[at]]));
    });
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `typed` stands for the text
  }, [api, draft, attachments, profile, budget, model, system_prompt, persona, typed]);
  return useEntry(entry).data;
}
