/** What stands in the chat's way just now: a refusal, a lost connection, or tools that are not ready. */

import { useState } from 'react';
import type { McpServer } from '../client/wire.generated';
import { useConnectionLost, useMcpServers, usePanel, useSettings, useStore } from '../state';
import { Button, Notice, Spinner } from '../ui';

/** The panel's latest refusal or remark, until it is dismissed. */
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

export function ConnectionStatus() {
  const { trans } = usePanel();
  return useConnectionLost() && <Busy>{trans.__('Reconnecting to the server…')}</Busy>;
}

/** Asking starts the servers, so mount this only once there is a profile to chat with. */
export function ToolStatus() {
  const off = useSettings().disabled_servers ?? [];
  return useMcpServers()
    ?.filter(({ name }) => !off.includes(name))
    .map(server => <ServerStatus key={server.name} server={server} />);
}

function ServerStatus({ server: { name, status, message } }: { server: McpServer }) {
  const { trans, navigation } = usePanel();
  const [dismissed, setDismissed] = useState(false);
  if (status === 'ready' || dismissed) {
    return null;
  }
  if (status === 'starting') {
    const progress = message?.toLowerCase().includes(name.toLowerCase()) ? message : message && `${name}: ${message}`;
    return <Busy>{progress || trans.__('Starting the tools of %1…', name)}</Busy>;
  }
  const open = <Button onClick={() => navigation.show('tools')}>{trans.__('Open Tools')}</Button>;
  return (
    <Notice kind="warning" actions={open} onDismiss={() => setDismissed(true)}>
      {status === 'needs_login'
        ? trans.__('Sign in to use the tools of %1.', name)
        : trans.__('Chat works, but the tools of %1 do not. %2', name, message ?? '')}
    </Notice>
  );
}

function Busy({ children }: { children: string }) {
  return (
    <div className="hc-row hc-hint hc-busy" role="status" title={children}>
      <Spinner />
      <span className="hc-ellipsis">{children}</span>
    </div>
  );
}
