/** The search box, and the results that take the list's place. */

import { type KeyboardEvent, useEffect, useRef } from 'react';
import type { ListedConversation, Stretch } from '../../client/wire.generated';
import { usePanel, usePerPanel, useStore } from '../../state';
import { Button, FetchError, formatTime, Icon, IconButton } from '../../ui';
import { searchOf, useFound } from './search';
import { stretchesOf } from './spans';

export function SearchBox() {
  const { trans, navigation, notices } = usePanel();
  const { box, openFirst } = usePerPanel(searchOf);
  const { text } = useStore(box);
  const args = useStore(navigation, state => state.screens.at(-1)?.args);
  const input = useRef<HTMLInputElement>(null);
  const keyDown = useKeys();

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

  return (
    <form
      className="hc-row hc-search-box"
      role="search"
      onKeyDown={keyDown}
      onSubmit={event => {
        event.preventDefault();
        void notices.attempt(openFirst);
      }}
    >
      <Icon name="search" />
      <input
        ref={input}
        className="hc-input"
        role="searchbox"
        aria-label={trans.__('Search conversations')}
        placeholder={trans.__('Search titles, tags and messages')}
        maxLength={500}
        spellCheck={false}
        value={text}
        onChange={event => box.set({ text: event.target.value })}
      />
      {text && <IconButton icon="close" label={trans.__('Clear the search')} onClick={clear} />}
    </form>
  );
}

export function Results() {
  const { trans } = usePanel();
  const found = useFound();
  const keyDown = useKeys();
  const none = (tag: string | null) =>
    tag
      ? trans.__('No conversation with the tag “%1” has all of these words.', tag)
      : trans.__('No conversation has all of these words. Archived ones are not searched.');
  return (
    <div onKeyDown={keyDown}>
      <div role="status" className="hc-hint">
        {found &&
          !found.error &&
          (found.items.length === 0
            ? none(found.tag)
            : found.hasMore
              ? trans.__('More than %1 conversations', found.items.length)
              : trans._n('%1 conversation', '%1 conversations', found.items.length))}
      </div>
      {found && (
        <div className="hc-results" data-covers-list>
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

/** The arrows move between the box and the results, and Escape clears the search. */
function useKeys() {
  const { box } = usePerPanel(searchOf);
  return (event: KeyboardEvent) => {
    const screen = event.currentTarget.closest('.hc-screen')!;
    const stops = [...screen.querySelectorAll<HTMLElement>('[role=searchbox], .hc-found')];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing) {
      return;
    } else if (step) {
      stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
    } else if (event.key === 'Escape' && box.state.text) {
      box.set({ text: '' });
      stops[0].focus();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };
}

function FoundRow({ conversation, search }: { conversation: ListedConversation; search: string }) {
  const { trans, notices } = usePanel();
  const { open } = usePerPanel(searchOf);
  const { title, tags, match, updated_at } = conversation;
  return (
    <li>
      <button
        type="button"
        className="hc-entry-body hc-found"
        title={`${title}\n${formatTime(updated_at)}`}
        onClick={() => void notices.attempt(() => open(conversation, search))}
      >
        <span className="hc-strong hc-ellipsis" dir="auto">
          {title ? <Marked stretches={stretchesOf(title, search)} /> : trans.__('New chat')}
        </span>
        {tags.length > 0 && (
          <span className="hc-row hc-hint hc-found-tags">
            <Icon name="tag" />
            <span className="hc-ellipsis">
              <Marked stretches={stretchesOf(tags.join(', '), search)} />
            </span>
          </span>
        )}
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
