/** A message from the server in which a setting to change can be copied. */

import { usePanel } from '../../state';
import { CopyButton } from '../../ui';

export function Remedy({ message }: { message: string }) {
  const { trans } = usePanel();
  return message.split(/ ?`(c\.HostedChat\.[^`]+)` ?/).map((piece, index) =>
    index % 2 ? (
      <span key={index} className="hc-card hc-remedy">
        <code>{piece}</code>
        <CopyButton text={piece} label={trans.__('Copy the setting')} />
      </span>
    ) : (
      piece
    )
  );
}
