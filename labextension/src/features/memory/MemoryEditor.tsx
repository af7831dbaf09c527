/** Edits the memory's text, without losing what was learned or saved elsewhere meanwhile. */

import type { Memory } from '../../client/wire.generated';
import { usePanel, usePerPanel } from '../../state';
import { bytesIn, FormScreen, Notice, TextArea } from '../../ui';
import { memoryOf } from './memory';

export interface MemoryEdit {
  /** The memory's text when the edit began. */
  base: string;
  text: string;
}

type Props = MemoryEdit & { memory: Memory; onChange(text: string): void; onClose(): void };

export function MemoryEditor({ memory, base, text, onChange, onClose }: Props) {
  const { trans } = usePanel();
  const { change } = usePerPanel(memoryOf);

  const merged = merge(base, text, memory.text);
  const size = bytesIn(merged ?? text);
  const excess = size - memory.limit;

  return (
    <FormScreen
      title={trans.__('Edit the memory')}
      action={merged === null ? trans.__('Replace with my text') : trans.__('Save')}
      changed={text !== base}
      disabled={excess > 0}
      onSubmit={() => change({ text: merged ?? text, base: memory.text })}
      onClose={onClose}
    >
      <TextArea
        label={trans.__('Memory, in Markdown')}
        hint={trans.__(
          '%1 of %2 bytes. Leave out secrets: every model that you use reads this.',
          size.toLocaleString(),
          memory.limit.toLocaleString()
        )}
        error={excess > 0 ? trans._n('It is %1 byte too long.', 'It is %1 bytes too long.', excess) : null}
        placeholder={trans.__('- I work with polars, not pandas.')}
        rows={14}
        autoFocus
        value={text}
        onChange={onChange}
      />
      {merged === null && (
        <>
          <Notice kind="warning">
            {trans.__('The memory was changed elsewhere while you edited it. It now reads:')}
          </Notice>
          <pre className="hc-pre" tabIndex={0}>
            {memory.text}
          </pre>
        </>
      )}
      {merged !== null && merged !== text && (
        <Notice>
          {trans.__('These were added meanwhile, and will be kept:\n%1', merged.slice(text.trimEnd().length).trim())}
        </Notice>
      )}
    </FormScreen>
  );
}

/** New facts are lines at the end, so they can follow the user's text. After any other change there is no merge. */
function merge(base: string, mine: string, theirs: string): string | null {
  if (theirs === base || theirs === mine) {
    return mine;
  }
  const kept = base.trim() && `${base.trimEnd()}\n`;
  if (!theirs.startsWith(kept)) {
    return null;
  }
  const lines = new Set(mine.split('\n'));
  const added = theirs
    .slice(kept.length)
    .split('\n')
    .filter(line => line.trim() && !lines.has(line));
  return added.length ? [mine.trimEnd(), ...added].filter(Boolean).join('\n') : mine;
}
