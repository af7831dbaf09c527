/** The app of a tool result: in the reply, and in a tab of its own. */

import { useEffect, useMemo, useRef, useState } from 'react';
import type { Message, ToolCallPart, ToolResultPart } from '../../client/wire.generated';
import type { Slots } from '../../feature';
import type { PlainJson } from '../../host';
import { useConversation, usePanel } from '../../state';
import { LARGEST_PAGE } from '../../state/page';
import { meantCall, partsOf, resultOf } from '../../state/rows';
import { Button, Icon, IconButton, Notice } from '../../ui';
import { AppChips } from './AppChips';
import { AppFrame, Waiting } from './AppFrame';
import { appName, type ShownCall } from './requests';
import { workspaceTab } from './tab';

/** The Live Workspace cannot be used in less. */
const WORKSPACE_WIDTH = 560;

export function ReplyApp({ call, result }: Slots['toolResult']) {
  const { trans, chat, openTab } = usePanel();
  const node = useRef<HTMLDivElement>(null);
  const shown = useStable(shownCall(call, result));
  const [open, setOpen] = useState<boolean>();
  const name = appName(shown);
  const isWorkspace = shown.app.tool === 'workspace_open';

  // A long history must not start every app in it.
  useEffect(() => {
    const observer = new IntersectionObserver(entries => {
      const seen = entries.find(entry => entry.isIntersecting);
      if (seen) {
        setOpen(open => open ?? (!isWorkspace || seen.boundingClientRect.width >= WORKSPACE_WIDTH));
        observer.disconnect();
      }
    });
    observer.observe(node.current!);
    return () => observer.disconnect();
  }, [isWorkspace]);

  const conversationId = chat.id;
  const tab = isWorkspace
    ? workspaceTab(trans, conversationId)
    : {
        id: `app:${conversationId}:${call.call_id}`,
        title: name,
        view: 'app',
        conversationId,
        args: { callId: call.call_id }
      };
  return (
    <div ref={node} className="hc-reply-app" role="group" aria-label={name}>
      <div className="hc-spread hc-reply-app-bar">
        <button type="button" className="hc-fold-summary" aria-expanded={!!open} onClick={() => setOpen(!open)}>
          <Icon name={isWorkspace ? 'terminal' : 'columns'} />
          <span className="hc-ellipsis">{name}</span>
          <Icon name={open ? 'down' : 'right'} />
        </button>
        {openTab && (
          <IconButton icon="external" label={trans.__('Open %1 in a tab', name)} onClick={() => openTab(tab)} />
        )}
      </div>
      {open && <AppFrame call={shown} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** A tab is saved with the layout, so it holds only the call's id, and finds the rest in the conversation. */
export function AppTab({ args }: { args: PlainJson }) {
  const { trans, chat, notices } = usePanel();
  const conversation = useConversation();
  const [closed, setClosed] = useState(false);
  const call = useStable(findCall(conversation?.messages ?? [], String(args.callId)));
  const searching = !call && !!chat.id && (!conversation || conversation.has_more);
  useEffect(() => {
    if (searching && conversation) {
      void notices.attempt(() => chat.loadOlder(LARGEST_PAGE));
    }
  }, [chat, notices, searching, conversation]);

  if (searching) {
    return <Waiting>{trans.__('Loading…')}</Waiting>;
  }
  if (!call) {
    return <Notice>{trans.__('The reply that held this app was deleted, or is on another branch.')}</Notice>;
  }
  return closed ? (
    <Notice actions={<Button onClick={() => setClosed(false)}>{trans.__('Open it again')}</Button>}>
      {trans.__('The app has closed.')}
    </Notice>
  ) : (
    <>
      <AppFrame call={call} fills onClose={() => setClosed(true)} />
      <AppChips />
    </>
  );
}

function findCall(messages: Message[], id: string): ShownCall | null {
  const parts = messages.flatMap(message => message.parts);
  const calls = partsOf(parts, 'tool_call').filter(call => call.call_id === id && resultOf(call, parts)?.app);
  const call = calls.at(-1);
  return call ? shownCall(call, resultOf(call, parts)!) : null;
}

function shownCall(call: ToolCallPart, { app, text, structured, outcome }: ToolResultPart): ShownCall {
  return {
    app: app!,
    arguments: meantCall(call).arguments,
    text,
    structured: structured ?? null,
    failed: outcome !== 'ok'
  };
}

/** The same object for as long as it is equal: each fetch of the conversation brings new ones. */
function useStable<T>(value: T): T {
  const json = JSON.stringify(value);
  return useMemo(() => JSON.parse(json), [json]);
}
