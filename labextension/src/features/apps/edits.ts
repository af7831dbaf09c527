/**
 * Unsaved text in the editor of LSM's Live Workspace.
 *
 * LSM keeps it only in its text area, which it draws anew whenever it reconnects or changes its view, and a frame that
 * is moved or removed takes it along. So a script in the frame tells the panel of it, which holds it in memory.
 */

import { perPanel } from '../../feature';
import { Store } from '../../state/store';

interface Edit {
  path: string;
  text: string;
  /** Null once the editor has closed without the user's Save or Cancel. */
  frame: HTMLIFrameElement | null;
}

/** What the editor holds now; or that nothing is unsaved; or that it has closed with what it last held. */
export type EditorNews = Omit<Edit, 'frame'> | 'settled' | 'closed';

class Edits extends Store<{ edits: Edit[] }> {
  hear(frame: HTMLIFrameElement, news: EditorNews): void {
    const { edits } = this.state;
    if (news === 'closed') {
      return this.set({ edits: edits.map(edit => (edit.frame === frame ? { ...edit, frame: null } : edit)) });
    }
    const others = edits.filter(edit => edit.frame !== frame);
    this.set({ edits: news === 'settled' ? others : [...others, { ...news, frame }] });
  }

  discard(edit: Edit): void {
    this.set({ edits: this.state.edits.filter(other => other !== edit) });
  }
}

export const editsOf = perPanel(() => new Edits({ edits: [] }));

/** The script's first word is for the page that this one may have replaced. */
export function withEditorWatched(html: string): string {
  return `<script>{
    const tell = editor => parent.postMessage({ editor }, '*');
    let area = null, settling = false;
    tell('closed');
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
