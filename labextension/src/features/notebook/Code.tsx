/** Takes a reply's code into the notebook, and shows a change before it is made. */
import { usePanel, usePerPanel, useStore } from '../../state';
import { Dialog, IconButton, Notice } from '../../ui';
import { Diff } from '../../views/Diff';
import { notebookActionsOf } from './actions';
import { useNotebooks } from './hooks';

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
