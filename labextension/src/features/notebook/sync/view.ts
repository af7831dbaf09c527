/** Shows a change to a notebook without getting in the way of someone who is working in it. */
import { Notification } from '@jupyterlab/apputils';
import type { NotebookPanel } from '@jupyterlab/notebook';
import type { Host } from '../../../host';
import type { News } from './Replica';

/** For this long after a key, a click or a turn of the wheel, the view stays where the user has it. */
const AT_WORK_MS = 5000;

const lastUsed = new WeakMap<NotebookPanel, number>();

export function noteUse(panel: NotebookPanel): void {
  for (const type of ['keydown', 'input', 'pointerdown', 'wheel']) {
    panel.content.node.addEventListener(type, () => lastUsed.set(panel, Date.now()), { capture: true, passive: true });
  }
}

export function show(panel: NotebookPanel, trans: Host['trans'], take: (active: number) => News): void {
  const notebook = panel.content;
  const { activeCell, activeCellIndex } = notebook;
  const activeId = activeCell?.model.id;
  const { changed, contested } = take(activeCellIndex);
  if (notebook.activeCell?.model.id !== activeId) {
    // It is gone. JupyterLab would go to the first cell, where the next keys would do harm.
    notebook.mode = 'command';
    notebook.activeCellIndex = activeCellIndex;
  }
  if (changed !== undefined && panel.isVisible && Date.now() - (lastUsed.get(panel) ?? 0) > AT_WORK_MS) {
    notebook.scrollToItem(changed, 'auto').catch(() => undefined); // a later scroll has taken its place
  }
  for (const at of contested) {
    const message = trans.__(
      'Cell %1 of %2 was changed while you were editing it. It has your text, and the cell below has the other.',
      at + 1,
      panel.title.label
    );
    Notification.warning(message, { autoClose: false });
  }
}
