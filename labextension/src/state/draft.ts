/** The message being written in a panel. Each conversation has its own, and so has each edit of a sent message. */

import type { Message, TurnRequest } from '../client/wire.generated';
import { partsOf, textOf } from './rows';
import { type Attachment, BLANK, Sheet, type Written } from './sheet';
import { Store } from './store';
import type { Unsent } from './unsent';

export type { Attachment };

const EDIT = ':edit:';
/** Begins the key of an attachment that an edit has from its message. */
const COPIED = 'edit:';

/** How the topics begin of all that is typed for a conversation, and of its messages' edits. */
export const topicsOf = (id: string) => [`draft:${id}`, `form:${id}`];
export const editsIn = (id: string) => `draft:${id}${EDIT}`;

interface Edit {
  messageId: string;
  /** The message that it becomes a child of. */
  parentId: string | null;
}

interface DraftState extends Written {
  /** The text may end with the page. */
  unstored: boolean;
  edit: Edit | null;
  /** Rises each time that the input should take the focus. */
  focusRequests: number;
  /** Rises each time that the input should offer completions, as it does when the user types. */
  completionRequests: number;
}

export class Draft extends Store<DraftState> {
  /** Of the open conversation; its edits' topics begin with it. */
  private home = '';
  private sheet: Sheet;
  /** The conversation that was last deleted from this panel. */
  private deleted: string | null = null;

  /** `view` keeps a box such as the arena's from inheriting what was written for the chat's. */
  constructor(
    private readonly unsent: Unsent,
    private readonly kind: string,
    private readonly view?: string
  ) {
    super({ ...BLANK, unstored: false, edit: null, focusRequests: 0, completionRequests: 0 });
    this.sheet = new Sheet(unsent, 'draft:');
  }

  setText(text: string): void {
    this.change(this.sheet, sheet => sheet.write({ text }));
  }

  attach(attachment: Attachment): void {
    this.attachLater()(attachment);
  }

  /** Returns a function that attaches to this draft, even once another has been taken up. */
  attachLater(): (attachment: Attachment) => void {
    const { sheet } = this;
    sheet.write({}); // an edit that is given an attachment is no mere copy
    return attachment => this.change(sheet, now => now.attach(attachment));
  }

  detach(key: string): void {
    const attachments = this.state.attachments.filter(attachment => attachment.key !== key);
    this.change(this.sheet, sheet => sheet.write({ attachments }));
  }

  dismissDropped(): void {
    this.change(this.sheet, sheet => sheet.write({ dropped: [] }));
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

  /** Below whatever is typed already. */
  append(text: string): void {
    this.setText([this.state.text.trimEnd(), text].filter(Boolean).join('\n\n'));
  }

  /** Sets this draft aside and takes up that of a conversation, or of a new chat. */
  switchTo(id: string | null): void {
    this.home = this.topicOf(id);
    this.load(this.unsent.read<Edit>(`${this.home}:editing`) ?? null);
    if (this.state.edit && this.sheet.blank) {
      this.takeUp(null); // nothing had been changed, or its message was deleted
    }
  }

  /** Puts a sent message back in the input, or what was last typed for it. The draft returns when the edit ends. */
  beginEdit(message: Message): void {
    this.takeUp({ messageId: message.id, parentId: message.parent_id });
    if (this.sheet.blank) {
      const copy = { ...BLANK, text: textOf(message.parts), attachments: copiesIn(message) };
      this.change(this.sheet, sheet => sheet.propose(copy));
    }
    this.completeEdit(message);
    this.focus();
  }

  /** After a reload, an edit gets its message's attachments from the message. */
  completeEdit(message: Message): void {
    const { edit, dropped } = this.state;
    const missing = copiesIn(message).filter(({ key }) => dropped.some(one => one.key === key));
    if (edit?.messageId === message.id && missing.length) {
      const attachments = [...missing, ...this.state.attachments];
      const rest = dropped.filter(({ key }) => !missing.some(one => one.key === key));
      this.change(this.sheet, sheet => sheet.write({ attachments, dropped: rest }));
    }
  }

  /** Goes back to the draft. What was typed is there again when the message is next edited. */
  leaveEdit(): void {
    this.takeUp(null);
    this.focus();
  }

  endEdit(): void {
    this.sheet.write(BLANK);
    this.leaveEdit();
  }

  /** Carries this draft over to the conversation that was just made for it. */
  moveTo(id: string): void {
    this.sheet.moveTo((this.home = this.topicOf(id)));
  }

  /** The open conversation is gone. Unless it was deleted from here, returns what had been typed and attached for it. */
  rescue(): Pick<Written, 'text' | 'attachments'> {
    if (this.deleted && this.home === this.topicOf(this.deleted)) {
      return BLANK;
    }
    const { text, attachments } = this.sheet.takeOut();
    return { text, attachments: attachments.filter(({ key }) => !key.startsWith(COPIED)) };
  }

  /** Once a conversation is deleted, so is all that was typed for it. */
  async forgetWith(id: string, deletion: Promise<unknown>): Promise<void> {
    this.deleted = id;
    await deletion.catch(error => {
      this.deleted = null;
      throw error;
    });
    topicsOf(id).forEach(start => this.unsent.forgetAll(start));
  }

  /** An edit begins as a copy of its message. */
  forgetEdits(id: string, messageIds: string[]): void {
    if (messageIds.includes(this.state.edit?.messageId ?? '')) {
      this.endEdit();
    }
    messageIds.forEach(messageId => this.unsent.forgetAll(editsIn(id) + messageId));
  }

  /** Returns a function that removes `text` and the present attachments, and leaves what was typed or opened meanwhile. */
  clearLater(text = this.state.text): () => void {
    const { sheet, home, state: sent } = this;
    const isUnsent = ({ key }: Attachment) => !sent.attachments.some(one => one.key === key);
    return () => {
      this.change(sheet, now => {
        const { text: typed, attachments } = now.written;
        const rest = typed.startsWith(text) ? typed.slice(text.length) : typed;
        now.write(sent.edit ? BLANK : { text: rest, attachments: attachments.filter(isUnsent), dropped: [] });
      });
      if (sent.edit && sheet.topic === this.sheet.topic) {
        this.leaveEdit();
      } else if (sent.edit && home !== this.home) {
        this.unsent.write(`${home}:editing`, undefined);
      }
    };
  }

  private topicOf(id: string | null): string {
    return id ? `draft:${id}${this.view ? `:${this.view}` : ''}` : `draft:new:${this.kind}`;
  }

  /** Of a sheet that may have been set aside since, and taken up again. */
  private change({ topic }: Sheet, write: (sheet: Sheet) => void): void {
    write(topic === this.sheet.topic ? this.sheet : new Sheet(this.unsent, topic));
    this.set({ ...this.sheet.written, unstored: this.sheet.unstored });
  }

  private takeUp(edit: Edit | null): void {
    this.unsent.write(`${this.home}:editing`, edit ?? undefined);
    this.load(edit);
  }

  private load(edit: Edit | null): void {
    this.sheet = new Sheet(this.unsent, edit ? this.home + EDIT + edit.messageId : this.home);
    this.set({ ...this.sheet.written, unstored: this.sheet.unstored, edit });
  }
}

export function requestFor(attachments: Attachment[]): TurnRequest {
  return {
    context: attachments.flatMap(one => one.context ?? []),
    images: attachments.flatMap(one => one.image ?? [])
  };
}

function copiesIn({ parts }: Message): Attachment[] {
  return [
    ...partsOf(parts, 'context').map(({ label, text, omitted }) => ({ label, context: { label, text, omitted } })),
    ...partsOf(parts, 'image').map(({ name, attachment_id }) => ({ label: name, image: { attachment_id } }))
  ].map((attachment, index) => ({ ...attachment, key: COPIED + index, private: true }));
}
