/** The output of a `%%chat` cell while its turn waits. The call is read from the server, never from the notebook. */
import type { PlainJson } from '../../host';
import { Markdown } from '../../views/markdown/Markdown';
import { ApprovalCard } from '../../views/transcript/ApprovalCard';
import { useTurn } from './hooks';

export function CellApproval({ args }: { args: PlainJson }) {
  const turn = useTurn(String(args.turn_id));
  return (
    <div className="hc-cell-approval">
      <Markdown text={String(args.markdown)} />
      {turn?.approval && <ApprovalCard turnId={turn.id} approval={turn.approval} />}
    </div>
  );
}
