/** Shows what a tool is about to be given, and takes the user's decision. */

import type { Approval, ApprovalAnswer } from '../../client/wire.generated';
import { useCapabilities, usePanel } from '../../state';
import { Button, Consent, Fold, Icon, Notice, Slot } from '../../ui';
import { Arguments } from './Arguments';
import { whyPrivate } from './private';

export function ApprovalCard({ turnId, approval }: { turnId: string; approval: Approval }) {
  const { trans, draft, sender } = usePanel();
  const decide = (approve: boolean, lasting: Pick<ApprovalAnswer, 'remember' | 'all_tools'> = {}) => {
    draft.focus(); // the card is about to go
    return sender.decide(turnId, { call_id: approval.call_id, approve, remember: false, ...lasting });
  };
  const mayRemember = useCapabilities()?.allow_auto_approval !== false;
  const paths = approval.private ?? [];
  const always = paths.length
    ? trans._n('Allow this path for this conversation', 'Allow these paths for this conversation', paths.length)
    : trans.__('Allow for this conversation');
  const values = <Arguments values={approval.arguments} />;
  return (
    <div className="hc-stack hc-approval" role="group" aria-label={trans.__('Approval needed')}>
      <div className="hc-row">
        <Icon name="tool" />
        <strong className="hc-strong">{trans.__('Allow %1?', approval.name)}</strong>
      </div>
      {paths.length > 0 && (
        <Notice kind="warning">
          {paths.map((path, index) => (
            <div key={index}>{whyPrivate(path, trans)}</div>
          ))}
          <div>{trans.__('What is read goes to the model’s endpoint.')}</div>
        </Notice>
      )}
      <Slot name="approvalPreview" turnId={turnId} approval={approval} />
      {approval.notebook ? <Fold summary={trans.__('Arguments')}>{values}</Fold> : values}
      <Consent about={JSON.stringify([turnId, approval])}>
        <Button kind="primary" onClick={() => decide(true)}>
          {trans.__('Allow once')}
        </Button>
        <Button onClick={() => decide(false)}>{trans.__('Deny')}</Button>
        {mayRemember && <Button onClick={() => decide(true, { remember: true })}>{always}</Button>}
        {mayRemember && approval.notebook && (
          <Button
            title={trans.__('For this conversation, the model may change notebooks and run any code without asking.')}
            onClick={() => decide(true, { remember: true, all_tools: true })}
          >
            {trans.__('Allow all notebook tools')}
          </Button>
        )}
      </Consent>
    </div>
  );
}
