/** The message being written: its text, which is kept for each conversation, and what is attached to it. */

import type { Attached, Message, Picture, TurnRequest } from '../client/wire.generated';
import { partsOf, textOf } from './rows';
import type { BrowserStorage } from './storage';
import { Store } from './store';

/** Goes with the next message, and shows as a removable chip until then. */
export interface Attachment {
  /** Attaching the same key again replaces the chip. */
  key: string;
  label: string;
  context?: Attached;
  image?: Picture;
}

interface DraftState {
  text: string;
  attachments: Attachment[];
  /** The labels of attachments that a reload took away. What they held may be secret, so it is never stored. */
  dropped: string[];
  /** Set when the draft is an edit: the message that it becomes a child of. */
  edit: { parentId: string | null } | null;
  /** Rises each time that the input should take the focus. */
  focusRequests: number;
  /** Rises each time that the input should offer completions, as it does when the user types. */
  completionRequests: number;
}

export class Draft extends Store<DraftState> {
  private name = '';
  private key = '';
  private readonly setAside = new Map<string, Attachment[]>();

  constructor(private readonly storage: BrowserStorage) {
    super({ text: '', attachments: [], dropped: [], edit: null, focusRequests: 0, completionRequests: 0 });
  }

  setText(text: string): void {
    this.set({ text });
    this.storage.remember(this.key, text);
  }

  attach(attachment: Attachment): void {
    const { attachments, dropped } = this.state;
    this.hold(
      [...attachments.filter(({ key }) => key !== attachment.key), attachment],
      dropped.filter(label => label !== attachment.label)
    );
  }

  /** Returns a function that attaches to this draft, even once another has been taken up. */
  attachLater(): (attachment: Attachment) => void {
    const { key } = this;
    return attachment => (key === this.key ? this.attach(attachment) : void this.setAside.get(key)?.push(attachment));
  }

  detach(key: string): void {
    this.hold(this.state.attachments.filter(attachment => attachment.key !== key));
  }

  dismissDropped(): void {
    this.hold(this.state.attachments, []);
  }

  focus(): void {
    this.set({ focusRequests: this.state.focusRequests + 1 });
  }

  /** Adds the start of a word, such as `@`, and offers its completions. */
  beginWord(start: string): void {
    this.setText(this.state.text.replace(/\S$/, '$& ') + start);
    this.focus();
    this.set({ completionRequests: this.state.completionRequests + 1 });
  }

  /** Sets this draft aside and takes up another. */
  switchTo(name: string): void {
    this.name = name;
    this.load(`draft:${name}`);
  }

  /** Puts a sent message back in the input. What was being written returns when the edit ends. */
  beginEdit({ id, parent_id, parts }: Message): void {
    this.load(`draft:${this.name}:${id}`);
    const attachments = [
      ...partsOf(parts, 'context').map(({ label, text, omitted }) => ({ label, context: { label, text, omitted } })),
      ...partsOf(parts, 'image').map(({ name, attachment_id }) => ({ label: name, image: { attachment_id } }))
    ].map((attachment, index) => ({ ...attachment, key: `edit:${index}` }));
    this.set({ text: this.state.text || textOf(parts), attachments, dropped: [], edit: { parentId: parent_id } });
    this.focus();
  }

  endEdit(): void {
    this.erase(this.key);
    this.switchTo(this.name);
    this.focus();
  }

  /** Carries this draft over to the conversation that was just made for it. */
  moveTo(name: string): void {
    this.erase(this.key);
    this.name = name;
    this.key = `draft:${name}`;
    this.setText(this.state.text);
    this.hold(this.state.attachments);
  }

  /** Of a deleted conversation: its draft, and the edits that were begun in it. */
  forget(name: string): void {
    this.erase(`draft:${name}`);
    this.storage.forgetAll(`draft:${name}:`);
  }

  /** An edit begins as a copy of its message. */
  forgetEdits(name: string, messageIds: string[]): void {
    const keys = messageIds.map(id => `draft:${name}:${id}`);
    if (keys.includes(this.key)) {
      this.endEdit();
    }
    keys.forEach(key => this.erase(key));
  }

  /** Returns a function that removes `text` and the present attachments, and leaves what was typed or opened meanwhile. */
  clearLater(text = this.state.text): () => void {
    const { key, state: sent } = this;
    return () => {
      if (key !== this.key) {
        return this.erase(key);
      }
      if (sent.edit) {
        return this.endEdit();
      }
      const { text: typed, attachments } = this.state;
      const unsent = attachments.filter(one => !sent.attachments.includes(one));
      this.hold(unsent, []);
      this.setText(typed.startsWith(text) ? typed.slice(text.length) : typed);
    };
  }

  private hold(attachments: Attachment[], dropped = this.state.dropped): void {
    this.set({ attachments, dropped });
    this.storage.remember(`${this.key}:labels`, [...dropped, ...attachments.map(({ label }) => label)].join('\n'));
  }

  private erase(key: string): void {
    this.setAside.delete(key);
    this.storage.remember(key, null);
    this.storage.remember(`${key}:labels`, null);
  }

  private load(key: string): void {
    this.setAside.set(this.key, [...this.state.attachments]);
    this.key = key;
    const attachments = this.setAside.get(key) ?? [];
    const labels = this.storage.recall(`${key}:labels`)?.split('\n') ?? [];
    const dropped = labels.filter(label => !attachments.some(one => one.label === label));
    this.set({ text: this.storage.recall(key) ?? '', attachments, dropped, edit: null });
  }
}

export function requestFor(attachments: Attachment[]): TurnRequest {
  return {
    context: attachments.flatMap(one => one.context ?? []),
    images: attachments.flatMap(one => one.image ?? [])
  };
}
