/** The search box, and the results that take the list's place. */

import { type KeyboardEvent, useEffect, useRef } from 'react';
import type { ListedConversation, Stretch } from '../../client/wire.generated';
import { usePanel, usePerPanel, useStore } from '../../state';
import { Button, FetchError, formatTime, Icon, IconButton } from '../../ui';
import { marked, searchOf, useFound } from './search';
import './search.css';

export function Search() {
  const { trans, navigation, notices } = usePanel();
  const { box, first, open } = usePerPanel(searchOf);
  const { text } = useStore(box);
  const found = useFound(text.trim());
  const args = useStore(navigation, state => state.screens.at(-1)?.args);
  const frame = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLInputElement>(null);

  useEffect(() => {
    if (args?.search) {
      input.current?.focus();
      input.current?.select();
    }
  }, [args]);

  function clear() {
    box.set({ text: '' });
    input.current?.focus();
  }

  function keyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing) {
      return;
    } else if (step) {
      const stops = [...frame.current!.querySelectorAll<HTMLElement>('input, .hc-found')];
      stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
    } else if (event.key === 'Enter' && event.target === input.current) {
      void notices.attempt(() => first().then(one => one && open(one)));
    } else if (event.key === 'Escape' && text) {
      clear();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div ref={frame} className="hc-search" role="search" onKeyDown={keyDown}>
      <div className="hc-row hc-search-box">
        <Icon name="search" />
        <input
          ref={input}
          className="hc-input"
          role="searchbox"
          aria-label={trans.__('Search conversations')}
          placeholder={trans.__('Search titles and messages')}
          maxLength={500}
          spellCheck={false}
          value={text}
          onChange={event => box.set({ text: event.target.value })}
        />
        {text && <IconButton icon="close" label={trans.__('Clear the search')} onClick={clear} />}
      </div>
      <div role="status" className="hc-hint">
        {found &&
          !found.error &&
          (found.items.length === 0
            ? trans.__('No conversation has all of these words. Archived ones are not searched.')
            : found.hasMore
              ? trans.__('More than %1 conversations', found.items.length)
              : trans._n('%1 conversation', '%1 conversations', found.items.length))}
      </div>
      {found && (
        <div data-covers-list>
          <FetchError error={found.error} />
          <ul className="hc-entries hc-entries-wide" aria-label={trans.__('Search results')}>
            {found.items.map(item => (
              <FoundRow key={item.id} conversation={item} search={found.q} />
            ))}
          </ul>
          {found.hasMore && (
            <Button kind="quiet" onClick={found.showMore}>
              {trans.__('Show more')}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}

function FoundRow({ conversation, search }: { conversation: ListedConversation; search: string }) {
  const { trans, notices } = usePanel();
  const { open } = usePerPanel(searchOf);
  const { title, match, updated_at } = conversation;
  return (
    <li>
      <button
        type="button"
        className="hc-entry-body hc-found"
        title={`${title}\n${formatTime(updated_at)}`}
        onClick={() => void notices.attempt(() => open(conversation))}
      >
        <span className="hc-strong hc-ellipsis" dir="auto">
          {title ? <Marked stretches={marked(title, search)} /> : trans.__('New chat')}
        </span>
        {match && (
          <span className="hc-hint hc-found-snippet" dir="auto">
            <Marked stretches={match.snippet} />
          </span>
        )}
      </button>
    </li>
  );
}

function Marked({ stretches }: { stretches: Stretch[] }) {
  return <>{stretches.map(({ text, hit }, index) => (hit ? <mark key={index}>{text}</mark> : text))}</>;
}
