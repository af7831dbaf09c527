/** Asks before a message is answered anew, if its reply ran tools that changed something. */

import type { Message, ToolResultPart } from '../client/wire.generated';
import type { Panel } from './panel';
import { exchangesOf, meantCall, partsOf, resultOf } from './rows';

/** Resolves with true if there is nothing to ask about, or the user agrees. `action` labels the button that does. */
export async function mayAnswerAnew(
  { trans, chat, dialogs }: Pick<Panel, 'trans' | 'chat' | 'dialogs'>,
  questionId: string,
  action: string
): Promise<boolean> {
  await chat.loadBackTo(questionId);
  const exchanges = exchangesOf(chat.state.conversation?.messages ?? []);
  const names = changingTools(exchanges.find(({ question }) => question?.id === questionId)?.said ?? []);
  if (!names.length) {
    return true;
  }
  const warning = trans.__(
    'The reply ran these tools, which may have changed something. That is not undone, and a new reply may run them again.'
  );
  const body = `${warning}\n\n${names.map(name => `• ${name}`).join('\n')}`;
  return dialogs.confirm({ title: trans.__('Tools may run again'), body, action });
}

function changingTools(reply: Message[]): string[] {
  const parts = reply.flatMap(message => message.parts);
  const calls = partsOf(parts, 'tool_call').filter(call => changes(resultOf(call, parts)));
  return [...new Set(calls.map(call => meantCall(call).name))];
}

/** A result that does not say is taken to have, unless its call was never sent. */
function changes(result: ToolResultPart | undefined): boolean {
  return !!result && (result.changes ?? !['denied', 'not_run'].includes(result.outcome));
}
