/** How full the budget is, part by part. The text beside it says the same, so screen readers skip it. */

import type { Context } from '../../client/wire.generated';
import { usePanel } from '../../state';
import { sizesOf } from './context';
import './context.css';

export function ContextBar({ report }: { report: Context | undefined }) {
  const { trans } = usePanel();
  const parts = report ? sizesOf(report, trans).filter(({ size }) => size > 0) : [];
  return (
    <span className="hc-context-bar" aria-hidden="true">
      {parts.map(({ name, size }) => (
        <span key={name} data-context-part={name} style={{ width: `${(100 * size) / report!.budget}%` }} />
      ))}
    </span>
  );
}
