/** What a reply went without, or who took it over. Each thing is said once, however many steps and turns met it. */

import type { Turn } from '../../client/wire.generated';
import { Fold, Notice, Wording } from '../../ui';
import { EditProfile } from '../EditProfile';
import { OpenTools } from '../Status';

/** A server that is down is named in every reply, so all but the last keep each notice to a line. */
export function TurnNotices({ turns, folded }: { turns: Turn[]; folded?: boolean }) {
  const latest = new Map<string, { message: string; failed?: string }>();
  for (const notice of turns.flatMap(turn => turn.notices)) {
    if (notice.type === 'warning') {
      latest.set(notice.topic ?? notice.message, { message: notice.message, failed: notice.profile_id });
    } else if (notice.type === 'failover') {
      latest.set(notice.from, { message: notice.message, failed: notice.from });
    }
  }
  return [...latest].map(([key, { message, failed }]) => {
    const notice = (
      <Notice
        key={key}
        kind="warning"
        actions={failed ? <EditProfile id={failed} named /> : key.startsWith('server ') && <OpenTools />}
      >
        {message}
      </Notice>
    );
    const line = (
      <span className="hc-ellipsis">
        <Wording text={message} inline />
      </span>
    );
    return folded ? (
      <Fold key={key} icon="warning" summary={line}>
        {notice}
      </Fold>
    ) : (
      notice
    );
  });
}
