/** The bar above the transcript that marks a search's hits and steps through them. */

import { type KeyboardEvent, useEffect, useRef } from 'react';
import type { Translator } from '../../host';
import { useChat, usePanel, usePerPanel, useStore } from '../../state';
import { FetchError, IconButton, LinkButton, useSettled } from '../../ui';
import { finderOf, type Finding, leafOf, useMatches } from './finder';
import { mark } from './marks';

export function FindBar() {
  const conversationId = useStore(usePerPanel(finderOf).finding, state => state.conversationId);
  return conversationId && <OpenBar conversationId={conversationId} />;
}

function OpenBar({ conversationId }: { conversationId: string }) {
  const { trans, chat, draft, notices } = usePanel();
  const finder = usePerPanel(finderOf);
  const finding = useStore(finder.finding);
  const { text, messageId, hit, detour, focus } = finding;
  const search = useSettled(text.trim());
  const { data, error } = useMatches(conversationId, search);
  const leafId = useChat(leafOf);
  const input = useRef<HTMLInputElement>(null);

  useEffect(() => {
    input.current!.focus();
    input.current!.select();
  }, [focus]);
  useEffect(() => mark(input.current!.closest('.hc-screen')!, search, { messageId, hit }), [search, messageId, hit]);

  function close() {
    finder.close();
    draft.focus();
  }

  function keyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) {
      return;
    } else if (event.key === 'Escape') {
      close();
    } else if (event.key === 'Enter' && event.target === input.current) {
      void notices.press(() => finder.step(event.shiftKey ? -1 : 1));
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  const nothing = !search || !!error || data?.best === null;
  return (
    <div className="hc-find" role="search" onKeyDown={keyDown}>
      <div className="hc-row">
        <input
          ref={input}
          className="hc-input"
          role="searchbox"
          aria-label={trans.__('Find in this conversation')}
          placeholder={trans.__('Find in this conversation')}
          maxLength={500}
          spellCheck={false}
          value={text}
          onChange={event => finder.type(event.target.value)}
        />
        <IconButton icon="up" label={trans.__('Previous hit')} disabled={nothing} onClick={() => finder.step(-1)} />
        <IconButton icon="down" label={trans.__('Next hit')} disabled={nothing} onClick={() => finder.step(1)} />
        <IconButton icon="close" label={trans.__('Close the search')} onClick={close} />
      </div>
      <FetchError error={error} />
      <div className="hc-hint" role="status">
        {data && whereIs(finding, data.message_ids, trans)}
      </div>
      {detour && detour.to === leafId && detour.from !== leafId && (
        <div className="hc-hint">
          {trans.__('The search has switched to another branch.')}{' '}
          <LinkButton onClick={() => chat.switchBranch(detour.from).then(() => finder.type(text))}>
            {trans.__('Switch back')}
          </LinkButton>
        </div>
      )}
    </div>
  );
}

function whereIs({ messageId, hit, hits }: Finding, found: string[], trans: Translator): string {
  const number = found.indexOf(messageId ?? '') + 1;
  if (!found.length) {
    return trans.__('No message has any of these words.');
  } else if (!number) {
    return trans._n('Found in %1 message', 'Found in %1 messages', found.length);
  }
  return hits > 1
    ? trans.__('Message %1 of %2, hit %3 of %4', number, found.length, hit + 1, hits)
    : trans.__('Message %1 of %2', number, found.length);
}
