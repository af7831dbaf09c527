/** Opens LSM's Live Workspace, and keeps trying until LSM answers. */

import { useEffect, useState } from 'react';
import { isPassing, statusOf } from '../../client/api';
import type { Workspace } from '../../client/wire.generated';
import { messageOf } from '../../errors';
import { usePerPanel } from '../../state';

const RETRY_MS = 5000;

/** A change in the number of servers that are `ready` is worth another try at once. */
export function useWorkspace(session_id: string | null, ready: number) {
  const api = usePerPanel(({ api }) => api);
  const [call, setCall] = useState<Workspace | null>(null);
  const [failure, setFailure] = useState<{ message: string; detachable: boolean } | null>(null);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let over = !!call;
    const open = async () => {
      try {
        const opened = await api.call('POST workspace', { body: { session_id } });
        return over || setCall(opened);
      } catch (error) {
        if (!over) {
          setFailure({ message: messageOf(error), detachable: statusOf(error) === 409 });
          timer = isPassing(error) ? setTimeout(open, RETRY_MS) : undefined;
        }
      }
    };
    void (over || open());
    return () => {
      over = true;
      clearTimeout(timer);
    };
  }, [api, session_id, call, ready]);
  return { call, failure, reopen: () => setCall(null) };
}
