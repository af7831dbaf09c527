/** The button that gets a server going, if it needs one. */

import type { McpServer } from '../../client/wire.generated';
import { usePanel, usePerPanel } from '../../state';
import { Button } from '../../ui';
import { serversOf } from './servers';

export function ServerAction({ server: { name, status }, named }: { server: McpServer; named?: boolean }) {
  const { trans } = usePanel();
  const { signIn, connect } = usePerPanel(serversOf);
  if (status === 'needs_login') {
    return (
      <Button kind="primary" icon="key" onClick={() => signIn(name)}>
        {named ? trans.__('Sign in to %1', name) : trans.__('Sign in')}
      </Button>
    );
  }
  return status === 'failed' ? (
    <Button icon="refresh" onClick={() => connect(name)}>
      {named ? trans.__('Try %1 again', name) : trans.__('Try again')}
    </Button>
  ) : null;
}
