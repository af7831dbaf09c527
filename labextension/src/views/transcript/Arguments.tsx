/** A tool's arguments, for the user to judge. */

import type { Json } from '../../host';
import { usePanel } from '../../state';

/** Strings are shown as they will be used, without JSON's escapes; marks that could hide or reorder text are spelled out. */
export function Arguments({ values }: { values: Json }) {
  const { trans } = usePanel();
  return (
    <dl className="hc-stack hc-arguments">
      {Object.entries(values).map(([name, value]) => {
        const text = spellOutHidden(typeof value === 'string' ? value : JSON.stringify(value, null, 2));
        const lines = text.split('\n').length;
        return (
          <div key={name}>
            <dt>
              {name}
              {/* The box scrolls, so say that there is more than it shows. */}
              {(lines > 10 || text.length > 300) &&
                ` · ${trans._n('%1 line, %2 characters', '%1 lines, %2 characters', lines, text.length)}`}
            </dt>
            <dd>
              <pre className="hc-pre" tabIndex={0}>
                {text}
              </pre>
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

export function spellOutHidden(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu,
    mark => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`
  );
}
