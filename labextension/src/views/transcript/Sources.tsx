/** The pages and files that a reply drew on, as numbered chips. */

import type { SourcePart } from '../../client/wire.generated';
import { usePanel, usePerPanel } from '../../state';
import { referencesOf } from '../../state/references';
import { Fold } from '../../ui';
import { Link } from '../markdown/links';

/** `since` is when the reply began. */
export function Sources({ sources, since }: { sources: SourcePart[]; since?: number }) {
  const { trans } = usePanel();
  if (!sources.length) {
    return null;
  }
  const passages = sources.filter(({ path, snippet }) => path && snippet);
  return (
    <>
      <div className="hc-chips" role="group" aria-label={trans.__('Sources')}>
        {sources.map((source, index) => (
          <Source key={index} source={source} number={index + 1} since={since} />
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

function Source({ source, number, since }: { source: SourcePart; number: number; since?: number }) {
  const { notices } = usePanel();
  const { open } = usePerPanel(referencesOf);
  const { url, path, title } = source;
  const face = (
    <>
      <span className="hc-chip-detail">{number}</span>
      <span className="hc-ellipsis">{title || url || path}</span>
    </>
  );
  return (
    <span className="hc-chip hc-source">
      {!url && path && open ? (
        <button
          type="button"
          className="hc-chip-body"
          title={path}
          onClick={() => notices.attempt(() => open(path, since))}
        >
          {face}
        </button>
      ) : (
        <Link className="hc-chip-body" href={url ?? ''}>
          {face}
        </Link>
      )}
    </span>
  );
}
