/** The memory: read it, turn it off, and confirm the facts that wait. */

import { useEffect, useRef, useState } from 'react';
import type { Memory } from '../../client/wire.generated';
import { useCapabilities, usePanel, usePerPanel } from '../../state';
import { Button, Checkbox, Consent, FetchError, Notice, Screen, Section, useEager, useUnsaved } from '../../ui';
import { Markdown } from '../../views/markdown/Markdown';
import { memoryOf, useMemory } from './memory';
import { type MemoryEdit, MemoryEditor } from './MemoryEditor';
import './memory.css';

export default function MemoryScreen() {
  const { trans } = usePanel();
  const policy = useCapabilities();
  const { data: memory, error } = useMemory();
  const [typed, keep] = useUnsaved<MemoryEdit>('memory');
  // A mere copy stays out of the browser's storage, where it would outlast the facts in it.
  const [copy, setCopy] = useState<MemoryEdit>();
  const edit = typed ?? copy;
  const [closings, setClosings] = useState(0);
  const buttons = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (closings) {
      buttons.current?.querySelector('button')?.focus();
    }
  }, [closings]);

  if (memory && edit) {
    const close = () => {
      keep(undefined);
      setCopy(undefined);
      setClosings(closings + 1);
    };
    return <MemoryEditor memory={memory} {...edit} onChange={text => keep({ ...edit, text })} onClose={close} />;
  }
  return (
    <Screen title={trans.__('Memory')}>
      {policy?.allow_memory === false && (
        <Notice>
          {trans.__('The administrator has turned off the memory. Nothing is learned about you, or sent.')}
        </Notice>
      )}
      <FetchError error={error} />
      {memory && (
        <>
          <Switch memory={memory} />
          {memory.pending.length > 0 && <Pending facts={memory.pending} />}
          <Section title={trans.__('What is remembered')}>
            {memory.text.trim() ? (
              <Markdown text={memory.text} />
            ) : (
              <div className="hc-dim">
                {trans.__(
                  'Nothing yet. Facts are learned when a conversation is compacted, and you can write your own.'
                )}
              </div>
            )}
            <div ref={buttons} className="hc-buttons">
              <Button icon="edit" onClick={() => setCopy({ base: memory.text, text: memory.text })}>
                {trans.__('Edit')}
              </Button>
            </div>
          </Section>
        </>
      )}
    </Screen>
  );
}

function Switch({ memory }: { memory: Memory }) {
  const { trans } = usePanel();
  const { change } = usePerPanel(memoryOf);
  const [on, turn] = useEager(memory.enabled, enabled => change({ enabled }));
  return (
    <Checkbox
      label={trans.__('Use the memory')}
      hint={
        on
          ? trans.__('Lasting facts about you. They go with every request, in all your conversations.')
          : trans.__('The text is kept, but it is not sent, and nothing is added to it.')
      }
      checked={on}
      onChange={turn}
    />
  );
}

function Pending({ facts }: { facts: string[] }) {
  const { trans } = usePanel();
  const memory = usePerPanel(memoryOf);
  const list = useRef<HTMLUListElement>(null);

  async function judge(fact: string, accept: boolean) {
    // The button is about to go, and would take the keyboard's place with it.
    (facts.length > 1 ? list.current : list.current?.closest<HTMLElement>('.hc-root'))?.focus({ preventScroll: true });
    await memory.judge({ fact, accept });
  }

  return (
    <Section
      title={trans.__('Waiting for you')}
      hint={trans.__(
        'Facts wait here if a file, a tool or a web page may have suggested them, or if the memory is full.'
      )}
    >
      <Consent about={facts.join('\n')} className="hc-stack">
        <ul ref={list} className="hc-entries hc-stack hc-memory-pending" tabIndex={-1}>
          {facts.map(fact => (
            <li key={fact} className="hc-spread">
              {fact}
              <div className="hc-buttons">
                <Button aria-label={trans.__('Remember: %1', fact)} onClick={() => judge(fact, true)}>
                  {trans.__('Remember')}
                </Button>
                <Button kind="quiet" aria-label={trans.__('Discard: %1', fact)} onClick={() => judge(fact, false)}>
                  {trans.__('Discard')}
                </Button>
              </div>
            </li>
          ))}
        </ul>
      </Consent>
    </Section>
  );
}
