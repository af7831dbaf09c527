/** A formula, typeset by the host. */

import { useEffect, useRef } from 'react';
import { usePanel } from '../../state';
import type { MathToken } from './dialect';

/** TeX commands that can carry a URL or CSS into the page. A formula with one shows as its source. */
const REACHES_OUT =
  /\\(mmlToken|style|bbox|unicode|href|require|class|cssId|data|includegraphics)(?![a-zA-Z])|url\s*\(/;

export function Maths({ token: { tex, raw, display } }: { token: MathToken }) {
  const { typeset } = usePanel();
  const ref = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    if (ref.current) {
      ref.current.textContent = display ? `\\[${tex}\\]` : `\\(${tex}\\)`;
      typeset?.(ref.current);
    }
  }, [typeset, tex, display]);
  if (!typeset || REACHES_OUT.test(tex)) {
    return <code>{raw.trim()}</code>;
  }
  return <span ref={ref} className={display ? 'hc-maths hc-maths-display' : 'hc-maths'} />;
}
