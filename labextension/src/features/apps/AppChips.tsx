/** What apps have in this conversation: reports that will go with the next message, and leave to send their own. */

import { useChat, usePanel, usePerPanel, useStore } from '../../state';
import { bytesIn, Chip, formatBytes } from '../../ui';
import { allReports, forgetReports, reportsOf } from './reports';
import { nameOf, sendersIn } from './senders';

export function AppChips() {
  const { trans, storage } = usePanel();
  useStore(allReports);
  const conversationId = useChat(state => state.id);
  const senders = sendersIn(storage, conversationId);
  const { items: allowed } = useStore(senders);
  const reports = usePerPanel(reportsOf).here();
  return reports.length || allowed.length ? (
    <div className="hc-chips hc-app-reports">
      {allowed.map(key => (
        <Chip key={key} icon="send" onRemove={() => senders.remove(key)}>
          {trans.__('%1 may send messages', nameOf(key))}
        </Chip>
      ))}
      {reports.map(one => (
        <Chip
          key={one.label}
          icon="attach"
          title={one.text.slice(0, 1000)}
          detail={formatBytes(bytesIn(one.text))}
          onRemove={() => forgetReports([one])}
        >
          {one.label}
        </Chip>
      ))}
    </div>
  ) : null;
}
