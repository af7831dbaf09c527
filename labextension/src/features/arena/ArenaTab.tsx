/** The arena's tab: the rounds of one conversation, and the box for the next question. */

import { useEffect, useState } from 'react';
import { useChat, useConversation, usePanel } from '../../state';
import { Button, FetchError, Icon, IconButton } from '../../ui';
import { useScrolling } from '../../views/transcript/scrolling';
import { isArena } from './arena';
import { QuestionBox } from './QuestionBox';
import { Round } from './Round';
import { Tally } from './Tally';
import './arena.css';

export default function ArenaTab() {
  const { trans, navigation, execute } = usePanel();
  const conversation = useConversation();
  const id = useChat(state => state.id);
  const error = useChat(state => state.error);
  const rounds = conversation?.turns.filter(isArena) ?? [];
  const [tallyShown, setTallyShown] = useState(false);
  const { scroller, controls } = useScrolling();
  const newest = rounds.at(-1)?.id;
  useEffect(() => controls.toEnd(), [controls, newest]);
  return (
    <div className="hc-screen hc-arena">
      <div className="hc-header">
        <h2 className="hc-ellipsis">{conversation?.title || trans.__('Arena')}</h2>
        {id && execute && (
          <Button kind="quiet" icon="chat" onClick={() => execute('hosted-chat:open', { conversationId: id })}>
            {trans.__('Open as a chat')}
          </Button>
        )}
        <IconButton icon="chart" label={trans.__('Tally')} onClick={() => setTallyShown(true)} />
        <IconButton icon="add" label={trans.__('New comparison')} onClick={() => navigation.open(null)} />
      </div>
      <div ref={scroller} className="hc-arena-rounds" role="region" aria-label={trans.__('Replies')} tabIndex={0}>
        <div className="hc-stack">
          {rounds.map(turn => (
            <Round key={turn.id} turn={turn} last={turn.id === conversation?.turns.at(-1)?.id} />
          ))}
          {!rounds.length && (conversation || !id) && (
            <div className="hc-stack hc-empty">
              <Icon name="columns" />
              <h3>{trans.__('Ask two models at once')}</h3>
              <p>
                {conversation?.messages.length
                  ? trans.__('Both read this conversation so far. It goes on from the reply that you vote for.')
                  : trans.__('Vote for the better reply, and the conversation goes on from it.')}{' '}
                {trans.__('Neither can use tools.')}
              </p>
            </div>
          )}
        </div>
      </div>
      <FetchError error={error} />
      <QuestionBox previous={rounds.at(-1)} />
      {tallyShown && <Tally onClose={() => setTallyShown(false)} />}
    </div>
  );
}
