/** The settings that were chosen for a chat that has not begun. They wait with its draft. */

import type { Settings } from './chat';
import type { Unsent } from './unsent';

export class Choices {
  private readonly topic: string;
  /** Leave to run tools unasked outlives a reload, but reaches no other panel, browser tab or later chat. */
  private readonly approvals: string;

  constructor(
    private readonly unsent: Unsent,
    kind: string
  ) {
    this.topic = `choices:${kind}`;
    this.approvals = `approvals:${unsent.place}`;
  }

  read(): Settings {
    return { ...this.unsent.read<Settings>(this.topic), ...this.unsent.read<Settings>(this.approvals) };
  }

  write({ tool_approval, allowed_tools, allowed_paths, ...rest }: Settings): void {
    this.unsent.write(this.topic, Object.keys(rest).length ? rest : undefined);
    this.unsent.write(this.approvals, { tool_approval, allowed_tools, allowed_paths }, 'tab');
  }

  dropApprovals(): void {
    this.unsent.write(this.approvals, undefined);
  }
}
