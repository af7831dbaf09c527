/** The panel's latest refusal or remark, until it is dismissed. */

import { usePanel, useStore } from '../state';
import { Notice } from '../ui';

export function PanelNotice() {
  const { notices } = usePanel();
  const { notice } = useStore(notices);
  return (
    notice && (
      <div className="hc-panel-notice">
        <Notice kind={notice.kind} onDismiss={() => notices.clear()}>
          {notice.text}
        </Notice>
      </div>
    )
  );
}
