/** The chat: header, transcript and input, or the way to a first profile. */

import type { DragEvent } from 'react';
import { useCapabilities, useChat, usePanel, useProfileList } from '../state';
import { Button, FetchError, Icon, Notice, Slot, Spinner } from '../ui';
import { Composer } from './composer/Composer';
import { Header } from './Header';
import { ConnectionStatus, PanelNotice, ToolStatus } from './Status';
import { Transcript } from './transcript/Transcript';

export function ChatView() {
  const { features, chat } = usePanel();
  const id = useChat(state => state.id);
  const { data, error, refresh } = useProfileList();
  const stale = useChat(state => state.conversation && state.error);
  const hasProfile = !!data?.items.length;

  function drop(event: DragEvent) {
    const taken = features.receive(event.dataTransfer);
    // Left to the browser, a dropped file would replace the page.
    if (taken || event.dataTransfer.files.length) {
      event.preventDefault();
    }
  }

  return (
    <div
      className="hc-screen"
      onDragOver={event => event.dataTransfer.types.includes('Files') && event.preventDefault()}
      onDrop={drop}
    >
      <Header />
      <Slot name="strip" />
      <Transcript key={id}>
        {data && (hasProfile ? <Empty /> : <Welcome />)}
        {!data && !error && <Loading />}
        {!data && <FetchError error={error} retry={refresh} />}
      </Transcript>
      <Announcer />
      <div className="hc-foot">
        <div className="hc-stack hc-statuses">
          <ConnectionStatus />
          <FetchError error={stale} retry={() => chat.refresh()} />
          {hasProfile && <ToolStatus />}
          <Slot name="status" />
          <PanelNotice />
        </div>
        {(hasProfile || id) && <Composer />}
      </div>
    </div>
  );
}

/** The first request opens the database, which takes a moment. */
function Loading() {
  return (
    <div className="hc-stack hc-empty">
      <Spinner />
    </div>
  );
}

function Welcome() {
  const { trans, navigation } = usePanel();
  if (useCapabilities()?.allow_personal_profiles === false) {
    return (
      <Notice>{trans.__('No model is set up on this server. Ask its administrator to provide a profile.')}</Notice>
    );
  }
  return (
    <div className="hc-stack hc-empty">
      <Icon name="chat" />
      <h3>{trans.__('Chat with your own model')}</h3>
      <p>
        {trans.__(
          'Connect a provider or a local server. Your key and your conversations are stored on this Jupyter server.'
        )}
      </p>
      <Button kind="primary" onClick={() => navigation.show('profiles', { add: true })}>
        {trans.__('Add a model profile')}
      </Button>
    </div>
  );
}

function Empty() {
  const { trans } = usePanel();
  return (
    <div className="hc-stack hc-empty">
      <Icon name="chat" />
      <h3>{trans.__('What are you working on?')}</h3>
      <Slot name="empty" />
    </div>
  );
}

/** Tells a screen reader how the turn stands; the streaming text itself would drown it. */
function Announcer() {
  const { trans, chat } = usePanel();
  const words = useChat(({ live, conversation }) => {
    if (live) {
      return live.turn.approval ? trans.__('A tool needs your approval.') : trans.__('The model is replying.');
    }
    return chat.watched.has(conversation?.turns.at(-1)?.id ?? '') ? trans.__('The reply has ended.') : '';
  });
  return (
    <div className="hc-unseen" role="status">
      {words}
    </div>
  );
}
