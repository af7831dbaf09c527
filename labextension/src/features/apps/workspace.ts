/** Opens LSM's Live Workspace, keeps trying until LSM answers, and takes it along to the conversation's session. */

import { useEffect, useState } from 'react';
import { isPassing, statusOf } from '../../client/api';
import type { Workspace } from '../../client/wire.generated';
import { messageOf } from '../../errors';
import { usePerPanel, useStore } from '../../state';
import { allEdits, editsOf } from './edits';

const RETRY_MS = 5000;

const liveIdOf = (call: Workspace) => call.structured?.live_id as string | undefined;

/**
 * `session_id` is undefined while the conversation loads. A change in the number of servers that are `ready` is worth
 * another try at once.
 *
 * LSM can give a running workspace its first session. Any other change restarts it, and so waits for unsaved text.
 */
export function useWorkspace(session_id: string | null | undefined, ready: number) {
  const api = usePerPanel(({ api }) => api);
  const editing = useStore(allEdits, usePerPanel(editsOf).areOpen);
  const [shown, setShown] = useState<{ call: Workspace; session_id: string | null } | null>(null);
  const [failure, setFailure] = useState<{ message: string; detachable: boolean } | null>(null);
  const behind = session_id !== undefined && shown?.session_id !== session_id;
  useEffect(() => {
    if (!behind) {
      return;
    }
    let timer: ReturnType<typeof setTimeout> | undefined;
    let over = false;
    const live_id = shown && !shown.session_id ? liveIdOf(shown.call) : undefined;
    const open = async () => {
      try {
        const call = await api.call('POST workspace', { body: { session_id, live_id } });
        if (shown && liveIdOf(call) === live_id) {
          Object.assign(shown.call, call); // for the frame's next start; a new object would restart it now
          setShown(now => (now === shown ? { ...shown, session_id } : now)); // it has happened, even if it is over
        } else if (!over && !editing) {
          setShown({ call, session_id });
        }
        setFailure(null);
      } catch (error) {
        if (!over) {
          setFailure({ message: messageOf(error), detachable: statusOf(error) === 409 });
          setShown(editing ? shown : null);
          timer = isPassing(error) ? setTimeout(open, RETRY_MS) : undefined;
        }
      }
    };
    void ((live_id || !editing) && open());
    return () => {
      over = true;
      clearTimeout(timer);
    };
  }, [api, session_id, shown, behind, editing, ready]);
  return { call: shown?.call, failure, waitsForEdit: behind && editing, reopen: () => setShown(null) };
}
