/** Arranges a branch's messages as the transcript shows them: a user's message, then the whole reply to it. */

import type { Message, ToolCallPart, ToolResultPart, Turn } from '../client/wire.generated';
import type { Json } from '../host';

export type Part = Message['parts'][number];

export type Row = { key: string } & (
  | { kind: 'user'; message: Message }
  /** A turn that has written nothing, yet or ever, is a reply with no messages. */
  | { kind: 'reply'; messages: Message[]; turn: Turn | undefined; question: Message | undefined }
);

export function rowsOf(messages: Message[], turns: Turn[]): Row[] {
  const byId = new Map(turns.map(turn => [turn.id, turn]));
  const lastTry = new Map(turns.map(turn => [turn.message_id, turn]));
  const rows: Row[] = [];
  let question: Message | undefined;
  messages.forEach((message, index) => {
    const last = rows.at(-1);
    if (message.role === 'user') {
      question = message;
      rows.push({ key: message.id, kind: 'user', message });
      const turn = lastTry.get(message.id);
      if (turn && (messages[index + 1]?.role ?? 'user') === 'user') {
        rows.push({ key: `turn:${turn.id}`, kind: 'reply', messages: [], turn, question });
      }
    } else if (last?.kind === 'reply' && last.messages[0]?.turn_id === message.turn_id) {
      last.messages.push(message);
    } else {
      const key = `turn:${message.turn_id ?? message.id}`;
      rows.push({ key, kind: 'reply', messages: [message], turn: byId.get(message.turn_id ?? ''), question });
    }
  });
  const last = rows.at(-1);
  const retry = lastTry.get(question?.id ?? '');
  if (last?.kind === 'reply' && retry && failedToReplace(last.messages[0], retry)) {
    rows.push({ key: `turn:${retry.id}`, kind: 'reply', messages: [], turn: retry, question });
  }
  return rows;
}

/** When Regenerate fails before any output, the branch goes back to the old reply, and the failure must still show. */
function failedToReplace(reply: Message | undefined, turn: Turn): boolean {
  return (
    turn.status === 'failed' && !!reply && reply.sibling_ids.at(-1) === reply.id && reply.created_at < turn.created_at
  );
}

export function messagesOf(row: Row): Message[] {
  return row.kind === 'user' ? [row.message] : row.messages;
}

export function partsOf<Type extends Part['type']>(parts: Part[], type: Type) {
  return parts.filter((part): part is Extract<typeof part, { type: Type }> => part.type === type);
}

export function textOf(parts: Part[]): string {
  return partsOf(parts, 'text').reduce((text, part) => text + part.text, '');
}

/** Some endpoints number their calls anew in each request, so look only after the call. */
export function resultOf(call: ToolCallPart, parts: Part[]): ToolResultPart | undefined {
  return partsOf(parts.slice(parts.indexOf(call)), 'tool_result').find(({ call_id }) => call_id === call.call_id);
}

/** Tools that did not fit in the request are called through `call_tool`; the reader wants the one that was meant. */
export function meantCall(call: ToolCallPart): ToolCallPart {
  const { name, arguments: given } = call.arguments;
  const inner = call.name === 'call_tool' && typeof name === 'string' && objectIn(given || {});
  return inner ? { ...call, name, arguments: inner } : call;
}

/** Some models can fill an open object only with its JSON text. */
function objectIn(value: unknown): Json | null {
  try {
    const parsed = typeof value === 'string' ? JSON.parse(value) : value;
    return parsed instanceof Object ? parsed : null;
  } catch {
    return null;
  }
}
