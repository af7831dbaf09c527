/** Offers the text that the workspace's editor held when it closed unasked. */

import { usePanel, useStore } from '../../state';
import { Button, copyText, Notice } from '../../ui';
import { allEdits, discardEdit } from './edits';

/** One at a time, the last first, so that no app can fill the panel with them. */
export function ClosedEdits() {
  const { trans, notices } = usePanel();
  const edit = useStore(allEdits).edits.findLast(({ open }) => !open);
  if (!edit) {
    return null;
  }
  const copy = () => copyText(edit.text).then(() => notices.show(trans.__('Copied')));
  const actions = (
    <>
      <Button kind="primary" onClick={copy}>
        {trans.__('Copy the unsaved text')}
      </Button>
      <Button onClick={() => discardEdit(edit)}>{trans.__('Discard')}</Button>
    </>
  );
  return (
    <Notice kind="warning" actions={actions}>
      {trans.__('The editor closed before %1 was saved. Copy your text, and paste it there again.', edit.path)}
    </Notice>
  );
}
