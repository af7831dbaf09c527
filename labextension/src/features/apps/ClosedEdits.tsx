/** Offers the text that the workspace's editor held when it closed unasked. */

import { usePanel, usePerPanel, useStore } from '../../state';
import { Button, CopyButton, Notice } from '../../ui';
import { editsOf } from './edits';

export function ClosedEdits() {
  const { trans } = usePanel();
  const edits = usePerPanel(editsOf);
  return useStore(edits)
    .edits.filter(({ frame }) => !frame)
    .map((edit, index) => {
      const actions = (
        <>
          <CopyButton text={edit.text} label={trans.__('Copy the unsaved text')} />
          <Button onClick={() => edits.discard(edit)}>{trans.__('Discard')}</Button>
        </>
      );
      return (
        <div key={index} className="hc-closed-edit">
          <Notice kind="warning" actions={actions}>
            {trans.__('The editor closed before %1 was saved. Copy your text, and paste it there again.', edit.path)}
          </Notice>
        </div>
      );
    });
}
