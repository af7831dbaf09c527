/** Takes a reply's code into the notebook, and shows a change before it is made. */
import { useEffect, useState } from 'react';
import type { Approval } from '../../client/wire.generated';
import { messageOf } from '../../errors';
import { usePanel, usePerPanel, useStore } from '../../state';
import { Dialog, IconButton, Notice } from '../../ui';
import { Diff } from '../../views/Diff';
import { notebookActionsOf } from './actions';
import { useNotebooks } from './hooks';
import type { Replacement } from './notebooks';

export function CodeActions({ code, language }: { code: string; language: string }) {
  const { trans } = usePanel();
  const { path, aim } = useNotebooks();
  const { proposeReplacement } = usePerPanel(notebookActionsOf);
  if (!path) {
    return null;
  }
  return (
    <>
      <IconButton icon="insert" label={trans.__('Insert below')} onClick={() => aim().insertBelow(code, language)} />
      <IconButton
        icon="replace"
        label={trans.__('Replace cell')}
        onClick={() => proposeReplacement(aim(), code, language)}
      />
    </>
  );
}

export function ReplaceDialog() {
  const { trans } = usePanel();
  const store = usePerPanel(notebookActionsOf).proposed;
  const { proposal } = useStore(store);
  if (!proposal) {
    return null;
  }
  const close = () => store.set({ proposal: null });
  const replace = () => {
    close();
    proposal.apply(proposal.code);
  };
  const title = trans.__('Replace cell %1?', proposal.cell);
  return (
    <Dialog title={title} action={trans.__('Replace')} consent onSubmit={replace} onClose={close}>
      <Diff before={proposal.source} after={proposal.code} />
      {proposal.warning && <Notice kind="warning">{proposal.warning}</Notice>}
    </Dialog>
  );
}

/** A notebook call names its cell by a handle, which tells the user nothing: show the code that it means. */
export function CallPreview({ approval }: { approval: Approval }) {
  const { trans } = usePanel();
  const { notebooks } = useNotebooks();
  if (!approval.tool.startsWith('notebook/')) {
    return null;
  }
  const { cell: handle, source, run } = approval.arguments as { cell?: string; source?: string; run?: boolean };
  if (approval.tool === 'notebook/insert_cell') {
    return (
      <>
        <div>{run ? trans.__('Add this cell, and run it:') : trans.__('Add this cell:')}</div>
        <Diff before="" after={String(source)} />
      </>
    );
  }
  const cell = notebooks?.cell(String(handle));
  if (!cell) {
    return <Notice kind="warning">{trans.__('That cell is in no notebook that is open in this tab.')}</Notice>;
  }
  const edits = approval.tool === 'notebook/edit_cell';
  const caption = !edits
    ? trans.__('Run cell %1 of %2:', cell.cell, cell.path)
    : run
      ? trans.__('Change cell %1 of %2, and run it:', cell.cell, cell.path)
      : trans.__('Change cell %1 of %2:', cell.cell, cell.path);
  return (
    <>
      <div>{caption}</div>
      <Edit key={`${approval.call_id} ${cell.source}`} cell={cell} code={edits ? String(source) : cell.source} />
      {cell.stale && <Notice kind="warning">{trans.__('The cell has changed, so this will be refused.')}</Notice>}
    </>
  );
}

/** As it would be made: where the model has kept a mask, the cell keeps its secret. */
function Edit({ cell: given, code }: { cell: Pick<Replacement, 'source' | 'restored'>; code: string }) {
  const [cell] = useState(given);
  const [shown, setShown] = useState<{ code: string; refusal?: string }>({ code });
  useEffect(() => {
    cell.restored(code).then(
      restored => setShown({ code: restored }),
      error => setShown({ code, refusal: messageOf(error) })
    );
  }, [cell, code]);
  return (
    <>
      <Diff before={cell.source} after={shown.code} />
      {shown.refusal && <Notice kind="warning">{shown.refusal}</Notice>}
    </>
  );
}
