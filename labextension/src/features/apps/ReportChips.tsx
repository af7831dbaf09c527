/** The reports that will go with the next message. */

import { useChat, usePerPanel, useStore } from '../../state';
import { bytesIn, Chip, formatBytes } from '../../ui';
import { allReports, forgetReports, reportsOf } from './reports';

export function ReportChips() {
  useStore(allReports);
  useChat(state => state.id);
  const reports = usePerPanel(reportsOf).here();
  return reports.length ? (
    <div className="hc-chips hc-app-reports">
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
