/** A block of code, in the editor's colours, with Copy and the features' actions. */

import { memo, useEffect, useMemo, useState } from 'react';
import type { CodeRun } from '../../host';
import { usePanel } from '../../state';
import { CopyButton, Slot } from '../../ui';
import { GrowingText } from './GrowingText';

const LONGEST_HIGHLIGHTED = 50_000;
const RUNS_IN_STANZA = 200;

export function CodeBlock({ code, language }: { code: string; language: string }) {
  const { trans, highlight } = usePanel();
  const [coloured, setColoured] = useState<{ code: string; runs: CodeRun[] }>({ code: '', runs: [] });
  useEffect(() => {
    let current = true;
    if (language && code.length <= LONGEST_HIGHLIGHTED) {
      void highlight?.(code, language).then(runs => current && setColoured({ code, runs }));
    }
    return () => void (current = false);
  }, [highlight, code, language]);

  // Colours come a moment after the text. A closing fence takes back the backticks that seemed to be code.
  const fits = code.startsWith(coloured.code) || coloured.code.startsWith(code);
  const stanzas = useMemo(() => stanzasOf(fits ? coloured.runs : []), [fits, coloured]);
  const rest = fits ? code.slice(coloured.code.length) : code;
  return (
    <div className="hc-card hc-code">
      <div className="hc-code-bar">
        <span className="hc-ellipsis hc-spacer">{language}</span>
        <Slot name="codeAction" code={code} language={language} />
        <CopyButton text={code} label={trans.__('Copy code')} />
      </div>
      <pre tabIndex={0}>
        <code>
          {stanzas.map((runs, index) => (
            <Stanza key={index} runs={runs} rest={index === stanzas.length - 1 ? rest : ''} />
          ))}
        </code>
      </pre>
    </div>
  );
}

/** Whole lines, which React and the browser leave alone while the code grows below them. */
const Stanza = memo(
  function Stanza({ runs, rest }: { runs: CodeRun[]; rest: string }) {
    return (
      <span className="hc-stanza">
        {runs.map(([text, className], index) => (
          <span key={index} className={className}>
            {text}
          </span>
        ))}
        <GrowingText text={rest} />
      </span>
    );
  },
  (before, after) => before.rest === after.rest && String(before.runs) === String(after.runs)
);

function stanzasOf(runs: CodeRun[]): CodeRun[][] {
  const stanzas: CodeRun[][] = [[]];
  for (const [text, className] of runs) {
    const stanza = stanzas.at(-1)!;
    const cut = stanza.length < RUNS_IN_STANZA ? 0 : text.lastIndexOf('\n') + 1;
    stanza.push([cut ? text.slice(0, cut) : text, className]);
    if (cut) {
      stanzas.push([[text.slice(cut), className]]);
    }
  }
  return stanzas;
}
