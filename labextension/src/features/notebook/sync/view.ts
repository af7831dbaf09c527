/** Shows a change to a notebook without getting in the way of someone who is working in it. */
import { Notification } from '@jupyterlab/apputils';
import type { Cell } from '@jupyterlab/cells';
import type { CodeEditor } from '@jupyterlab/codeeditor';
import type { Notebook, NotebookPanel } from '@jupyterlab/notebook';
import type { Host } from '../../../host';
import type { News } from './Replica';

/** For this long after a key, a click or a turn of the wheel, the view stays where the user has it. */
const AT_WORK_MS = 5000;
/** JupyterLab lays new cells out over several frames. */
const SETTLING_FRAMES = 20;

const lastUsed = new WeakMap<NotebookPanel, number>();

export function noteUse(panel: NotebookPanel): void {
  for (const type of ['keydown', 'input', 'pointerdown', 'wheel']) {
    panel.content.node.addEventListener(type, () => lastUsed.set(panel, Date.now()), { capture: true, passive: true });
  }
}

/** Notes where the user is. Returns what to call when the change has been made. */
export function expectChange(panel: NotebookPanel, trans: Host['trans']): (news: News) => void {
  const notebook = panel.content;
  const { activeCell, activeCellIndex } = notebook;
  const activeId = activeCell?.model.id;
  const cursor = activeCell?.editor?.hasFocus() ? activeCell.editor.getCursorPosition() : undefined;
  const { length } = notebook.widgets;
  const holdStill = anchor(notebook);
  return ({ changed, contested }) => {
    const at = notebook.widgets.findIndex(cell => cell.model.id === activeId);
    if (at < 0) {
      // It is gone. JupyterLab would go to the first cell, where the next keys would do harm.
      notebook.mode = 'command';
      notebook.activeCellIndex = activeCellIndex;
    } else if (notebook.widgets[at] !== activeCell) {
      notebook.activeCellIndex = at;
      void (cursor && resumeTyping(notebook, notebook.widgets[at], cursor));
    }
    if (changed !== undefined && panel.isVisible && Date.now() - (lastUsed.get(panel) ?? 0) > AT_WORK_MS) {
      notebook.scrollToItem(changed, 'auto').catch(() => undefined); // a later scroll has taken its place
    } else if (changed !== undefined || notebook.widgets.length !== length) {
      holdStill();
    }
    tellOf(panel, trans, contested);
  };
}

/** In a cell that has been made anew, as collaboration does to move one. */
async function resumeTyping(notebook: Notebook, cell: Cell, cursor: CodeEditor.IPosition): Promise<void> {
  await notebook.scrollToCell(cell).catch(() => undefined);
  await cell.ready;
  if (notebook.activeCell === cell && cell.editor) {
    notebook.mode = 'edit';
    cell.editor.focus();
    cell.editor.setCursorPosition(cursor.line < cell.editor.lineCount ? cursor : { line: 0, column: 0 });
  }
}

function tellOf(panel: NotebookPanel, trans: Host['trans'], contested: number[]): void {
  for (const at of contested) {
    const message = trans.__(
      'Cell %1 of %2 was changed while you were editing it. It has your text, and the cell below has the other.',
      at + 1,
      panel.title.label
    );
    Notification.warning(message, { autoClose: false });
  }
}

/** Notes where a cell in sight is, and returns what keeps it there. The browser does not, if the list is windowed. */
function anchor(notebook: Notebook): () => void {
  const { outerNode, activeCell } = notebook;
  const view = outerNode.getBoundingClientRect();
  const node = [activeCell, ...notebook.widgets].find(cell => {
    const box = cell?.inViewport && cell.node.getBoundingClientRect();
    return box && box.bottom > view.top && box.top < view.bottom;
  })?.node;
  const top = node?.getBoundingClientRect().top ?? 0;
  return async () => {
    const moved = new AbortController();
    for (const type of ['wheel', 'pointerdown']) {
      outerNode.addEventListener(type, () => moved.abort(), { signal: moved.signal, passive: true });
    }
    const isWanted = () => !moved.signal.aborted && notebook.activeCell === activeCell;
    for (let frame = 0; frame < SETTLING_FRAMES && node?.offsetHeight && isWanted(); frame++) {
      outerNode.scrollTop += node.getBoundingClientRect().top - top;
      await new Promise(requestAnimationFrame);
    }
    moved.abort();
  };
}
