/** Offers the text that the workspace's editor held when it closed unasked. */

import { usePanel, useStore } from '../../state';
import { Button, copyText, Notice } from '../../ui';
import { allEdits, discardEdit } from './edits';

export function ClosedEdits() {
  const { trans, notices } = usePanel();
  const closed = useStore(allEdits).edits.filter(({ open }) => !open);
  return closed.map((edit, index) => {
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
      <Notice key={index} kind="warning" actions={actions}>
        {trans.__('The editor closed before %1 was saved. Copy your text, and paste it there again.', edit.path)}
      </Notice>
    );
  });
}
