/** One draft as it is kept: its text and the names of its attachments last, and what they hold ends with the browser tab. */

import type { Attached, Picture } from '../client/wire.generated';
import type { Unsent } from './unsent';

/** Goes with the next message, and shows as a removable chip until then. */
export interface Attachment {
  /** Attaching the same key again replaces the chip. */
  key: string;
  label: string;
  /** The path of the notebook that it comes from. */
  notebook?: string;
  context?: Attached;
  image?: Picture;
  /** It may hold a secret that masking has missed, so the browser stores only its label. */
  private?: boolean;
}

export type Named = Pick<Attachment, 'key' | 'label'>;

export interface Written {
  text: string;
  attachments: Attachment[];
  /** The attachments of which only the label is left. */
  dropped: Named[];
}

export const BLANK: Written = { text: '', attachments: [], dropped: [] };

export class Sheet {
  written: Written;
  /** The same, but for what was only proposed. */
  kept: Written;

  constructor(
    private readonly unsent: Unsent,
    public topic: string
  ) {
    const named = unsent.read<Named[]>(`${topic}:attached`) ?? [];
    const contents = named.map(one => unsent.read<Attachment>(this.topicOf(one)));
    this.written = this.kept = {
      text: unsent.read(topic) ?? '',
      attachments: contents.filter(one => !!one),
      dropped: named.filter((_, at) => !contents[at])
    };
  }

  /** The browser did not take the text. */
  get unstored(): boolean {
    return this.unsent.isHeld(this.topic);
  }

  get blank(): boolean {
    const { text, attachments, dropped } = this.written;
    return !text && !attachments.length && !dropped.length;
  }

  /** It is kept only once the user changes it. */
  propose(written: Written): void {
    this.written = written;
  }

  write(change: Partial<Written>): void {
    const { unsent, topic, kept: before } = this;
    const { text, attachments, dropped } = (this.written = this.kept = { ...this.written, ...change });
    if (text !== before.text) {
      unsent.write(topic, text || undefined);
    }
    if (attachments === before.attachments && dropped === before.dropped) {
      return;
    }
    for (const one of before.attachments.filter(old => !attachments.includes(old))) {
      unsent.write(this.topicOf(one), undefined);
    }
    for (const one of attachments.filter(now => !before.attachments.includes(now))) {
      unsent.write(this.topicOf(one), one, one.private ? 'page' : 'tab');
    }
    const named = [...dropped, ...attachments].map(({ key, label }) => ({ key, label }));
    unsent.write(`${topic}:attached`, named.length ? named : undefined);
  }

  attach(attachment: Attachment): void {
    const { attachments, dropped } = this.written;
    this.write({
      attachments: [...attachments.filter(({ key }) => key !== attachment.key), attachment],
      dropped: dropped.filter(({ key, label }) => key !== attachment.key && label !== attachment.label)
    });
  }

  moveTo(topic: string): void {
    const written = this.takeOut();
    this.topic = topic;
    this.write(written);
  }

  takeOut(): Written {
    const { kept } = this;
    this.write(BLANK);
    return kept;
  }

  private topicOf({ key }: Named): string {
    return `${this.topic}:attached:${JSON.stringify(key)}`;
  }
}
