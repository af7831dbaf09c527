/** Makes a link to exactly the messages that its preview shows. */

import { useState } from 'react';
import type { ShareRequest } from '../../client/wire.generated';
import type { PlainJson } from '../../host';
import { usePanel, usePerPanel } from '../../state';
import { Button, Checkbox, copyText, Notice, Screen, Select, Spinner, useKept } from '../../ui';
import { LinkCard } from './LinkCard';
import { sharesOf, usePreview, useShares, useSharing } from './shares';

export default function ShareScreen({ args }: { args: PlainJson }) {
  const { trans } = usePanel();
  const conversationId = String(args.id);
  const sharing = useSharing();
  const shares = usePerPanel(sharesOf);
  const links = useShares(conversationId);
  const [choice, setChoice] = useState({ tools: false, reasoning: false, context: false });
  const [days, setDays] = useState<ShareRequest['days']>(7);
  const { data: preview, error } = usePreview(conversationId, choice);
  const html = useKept(preview?.html);
  const [made, setMade] = useState<{ id: string; copied: boolean }>();

  const items = links.data?.items ?? [];
  const cards = items.map(link => <LinkCard key={link.id} link={link} onRevoked={links.refresh} />);

  async function create() {
    const link = await shares.create(conversationId, { ...choice, days, through: preview?.through });
    const copied = await copyText(shares.addressOf(link)).then(
      () => true,
      () => false
    );
    await links.refresh();
    setMade({ id: link.id, copied });
  }

  if (made && items.some(link => link.id === made.id)) {
    return (
      <Screen title={trans.__('Share')}>
        <Notice kind="success">{made.copied ? trans.__('The link is copied.') : trans.__('The link is ready.')}</Notice>
        {cards}
      </Screen>
    );
  }

  const option = (name: keyof typeof choice, label: string) => (
    <Checkbox label={label} checked={choice[name]} onChange={on => setChoice({ ...choice, [name]: on })} />
  );
  const footer = (
    <Button kind="primary" icon="link" disabled={!preview} onClick={create}>
      {trans.__('Create link')}
    </Button>
  );
  return (
    <Screen title={trans.__('Share')} footer={footer} layout="plain">
      <div className="hc-form hc-share">
        <div className="hc-hint">
          {sharing === 'login'
            ? trans.__(
                'Anyone with the link who can log in to this server can read this copy. Later messages stay out.'
              )
            : trans.__('Anyone with the link can read this copy, with no login. Later messages stay out.')}
        </div>
        <div className="hc-field" role="group" aria-label={trans.__('Also show')}>
          <strong className="hc-strong">{trans.__('Also show')}</strong>
          {option('tools', trans.__('Tool calls and their output'))}
          {option('reasoning', trans.__('Reasoning'))}
          {option('context', trans.__('Attached cells, variables and files'))}
        </div>
        <Select
          label={trans.__('The link lasts')}
          value={days ?? 0}
          onChange={chosen => setDays((Number(chosen) as 7 | 30) || null)}
        >
          <option value="7">{trans.__('7 days')}</option>
          <option value="30">{trans.__('30 days')}</option>
          <option value="0">{trans.__('Until it is revoked')}</option>
        </Select>
        {error ? (
          <Notice kind="error">{error}</Notice>
        ) : (
          <div className="hc-field hc-spacer hc-share-preview">
            <strong className="hc-row hc-strong">
              {trans.__('Preview')} {!preview && <Spinner />}
            </strong>
            <iframe className="hc-card hc-spacer" title={trans.__('Preview')} sandbox="" srcDoc={html} />
          </div>
        )}
        {items.length > 0 && <strong className="hc-strong">{trans.__('Earlier links')}</strong>}
        {cards}
      </div>
    </Screen>
  );
}
