/**
 * Unsaved text in the editor of LSM's Live Workspace.
 *
 * LSM keeps it only in its text area, which it draws anew whenever it reconnects or changes its view, and a frame that
 * is moved or removed takes it along. So a script in the frame tells the page of it, which holds it in memory.
 */

import { perPanel } from '../../feature';
import type { Chat } from '../../state/chat';
import { Store } from '../../state/store';

/** The path is the app's word, and is shown outside its frame. */
const LONGEST_PATH = 100;

interface Edit {
  path: string;
  text: string;
  /** Where its editor is. Null once that has closed without the user's Save or Cancel. */
  open: { frame: HTMLIFrameElement; chat: Chat } | null;
}

/** What the editor holds now; or that nothing is unsaved; or that it has closed with what it last held. */
export type EditorNews = Omit<Edit, 'open'> | 'settled' | 'closed';

/** Shared by the page's panels, so that the sidebar offers the text of a tab that was closed. */
export const allEdits = new Store<{ edits: Edit[] }>({ edits: [] });

const askToStay = (event: Event) => event.preventDefault();

function hold(edits: Edit[]): void {
  allEdits.set({ edits });
  window[edits.length ? 'addEventListener' : 'removeEventListener']('beforeunload', askToStay);
}

export const editsOf = perPanel(({ chat }) => ({
  hear(frame: HTMLIFrameElement, news: EditorNews) {
    const { edits } = allEdits.state;
    if (news === 'closed') {
      return hold(edits.map(edit => (edit.open?.frame === frame ? { ...edit, open: null } : edit)));
    }
    const others = edits.filter(edit => edit.open?.frame !== frame);
    if (news === 'settled') {
      return hold(others);
    }
    hold([...others, { path: String(news.path).slice(-LONGEST_PATH), text: String(news.text), open: { frame, chat } }]);
  },
  areOpen: () => allEdits.state.edits.some(edit => edit.open?.chat === chat)
}));

export function discardEdit(edit: Edit): void {
  hold(allEdits.state.edits.filter(other => other !== edit));
}

/**
 * The script's first word is for the page that this one may have replaced. It keeps `beforeunload` from LSM, which would
 * shut down even if the user then chose to stay.
 */
export function withEditorWatched(html: string): string {
  return `<script>{
    const tell = editor => parent.postMessage({ editor }, '*');
    let area = null, settling = false;
    tell('closed');
    addEventListener('beforeunload', event => event.stopImmediatePropagation());
    addEventListener('input', ({ target }) => {
      if (target.matches('[data-role=file-editor]')) {
        area = target;
        settling = false;
        const path = document.querySelector('[data-file].selected')?.dataset.file ?? '';
        tell(area.value === area.defaultValue ? 'settled' : { path, text: area.value });
      }
    }, true);
    addEventListener('click', ({ target }) => {
      settling = !!target.closest('[data-action=file-save], [data-action=file-cancel-edit]');
    }, true);
    new MutationObserver(() => {
      if (area && !area.isConnected) {
        area = null;
        tell(settling ? 'settled' : 'closed');
      }
    }).observe(document, { childList: true, subtree: true });
  }</script>${html}`;
}
