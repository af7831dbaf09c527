/** The pages and files that a reply drew on, as numbered chips. */

import type { SourcePart } from '../../client/wire.generated';
import { usePanel } from '../../state';
import { Fold } from '../../ui';
import { Link } from '../markdown/links';

export function Sources({ sources }: { sources: SourcePart[] }) {
  const { trans } = usePanel();
  if (!sources.length) {
    return null;
  }
  const passages = sources.filter(({ path, snippet }) => path && snippet);
  return (
    <>
      <div className="hc-chips" role="group" aria-label={trans.__('Sources')}>
        {sources.map((source, index) => (
          <span key={index} className="hc-chip hc-source">
            <Link className="hc-chip-body" href={source.url ?? encodeURIComponent(source.path ?? '')}>
              <span className="hc-chip-detail">{index + 1}</span>
              <span className="hc-ellipsis">{source.title || source.url || source.path}</span>
            </Link>
          </span>
        ))}
      </div>
      {passages.length > 0 && (
        <Fold icon="book" summary={trans._n('%1 passage', '%1 passages', passages.length)}>
          {passages.map((passage, index) => (
            <div key={index} className="hc-passage">
              <div className="hc-row">
                <span className="hc-ellipsis hc-spacer">
                  {sources.indexOf(passage) + 1}. {passage.path}
                </span>
                {passage.parts && (
                  <span className="hc-dim">{trans.__('part %1 of %2', passage.part, passage.parts)}</span>
                )}
                {passage.score !== undefined && (
                  <span className="hc-dim">{trans.__('score %1', passage.score.toFixed(2))}</span>
                )}
              </div>
              <div className="hc-hint">{passage.snippet}</div>
            </div>
          ))}
        </Fold>
      )}
    </>
  );
}
