/** One share link: its address, what it shows and for how long. */

import type { Share } from '../../client/wire.generated';
import { usePanel, usePerPanel } from '../../state';
import { Button, CopyButton, formatTime, Icon } from '../../ui';
import { sharesOf } from './shares';
import './share.css';

export function LinkCard({ link, onRevoked }: { link: Share; onRevoked(): unknown }) {
  const { trans } = usePanel();
  const { addressOf, revoke } = usePerPanel(sharesOf);
  const url = addressOf(link);
  const holds = [
    trans._n('%1 message', '%1 messages', link.messages),
    link.tools && trans.__('tool output'),
    link.reasoning && trans.__('reasoning'),
    link.context && trans.__('attachments')
  ];

  return (
    <div className="hc-stack hc-card hc-share-link" role="group" aria-label={trans.__('Link to %1', link.title)}>
      <div className="hc-row">
        <strong className="hc-strong hc-ellipsis hc-spacer" title={link.title}>
          {link.title}
        </strong>
        <Button kind="quiet" onClick={() => revoke(link, onRevoked)}>
          {trans.__('Revoke')}
        </Button>
      </div>
      <div className="hc-row">
        <input
          className="hc-input"
          readOnly
          aria-label={trans.__('Address')}
          value={url}
          onFocus={event => event.target.select()}
        />
        <CopyButton text={url} label={trans.__('Copy link')} />
        <a
          className="hc-icon-button"
          href={url}
          target="_blank"
          rel="noopener noreferrer"
          aria-label={trans.__('Open link')}
          title={trans.__('Open link')}
        >
          <Icon name="external" />
        </a>
      </div>
      <div className="hc-hint">
        <div>{holds.filter(Boolean).join(' · ')}</div>
        <div>{trans.__('Shared %1', formatTime(link.created_at))}</div>
        <div>
          {link.expires_at
            ? trans.__('Expires %1', formatTime(link.expires_at))
            : trans.__('Lasts until it is revoked')}
        </div>
      </div>
    </div>
  );
}
