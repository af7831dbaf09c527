/** What an app may ask for, and when the user is asked first. */

import type { CallToolResult, ContentBlock, ReadResourceResult } from '@modelcontextprotocol/client';
import type { AppCall, AppReply, Attached, Workspace } from '../../client/wire.generated';
import { perPanel } from '../../feature';
import type { Json } from '../../host';
import type { Agreement, Question } from '../../state/dialogs';
import type { Panel } from '../../state/panel';
import { whyPrivate } from '../../views/transcript/private';
import { asContext, forgetReports, reportsOf } from './reports';
import { keyOf, nameOf, sendersIn } from './senders';

/** After this many turns in a row by apps, each further one needs the user's word, until they write a message. */
const UNASKED_TURNS = 5;
/** After this many refusals in a row it may not ask again, or its dialogs would lock the page. */
const REFUSALS = 3;
const MAX_TEXT = 100_000;

/** One tool call, as its app is shown it. */
export type ShownCall = Workspace & { failed?: boolean };

export function appName({ app }: ShownCall): string {
  return nameOf(keyOf(app));
}

type Parts = Pick<
  Panel,
  'api' | 'trans' | 'storage' | 'execute' | 'options' | 'chat' | 'sender' | 'dialogs' | 'notices'
> & {
  reports: ReturnType<typeof reportsOf>;
  /** The panel is busy with some app's message. */
  sending: boolean;
};

export const appsOf = perPanel(panel => {
  const parts: Parts = { ...panel, reports: reportsOf(panel), sending: false };
  return {
    sandboxUrl: parts.api.address('hosted-chat/sandbox'),
    beginChat: () => beginChat(parts),
    requestsFor: (call: ShownCall, restart: () => void) => new AppRequests(parts, call, restart)
  };
});

/** For a tab that has no conversation. The sidebar shows the new one, since the tab has no input. */
async function beginChat({ sender, execute }: Parts): Promise<void> {
  const conversationId = await sender.ensureConversation();
  await execute?.('hosted-chat:open', { conversationId });
}

export class AppRequests {
  /** The URL by which the app of an LSM reaches it. */
  proxy: string | null = null;
  private refusals = 0;
  /** LSM's timer reports the plan and then sends, so a click that comes just before has nothing to do with it. */
  private onTimer = false;
  private readonly name: string;
  /**
   * An app that is tidying up outlives the panel's move to another conversation, whose approvals are not its own. The
   * workspace's own panel is different: the app runs on, and belongs to whichever conversation the panel has.
   */
  private readonly home: string | null;

  constructor(
    private readonly parts: Parts,
    private readonly call: ShownCall,
    private readonly restart: () => void
  ) {
    this.name = appName(call);
    this.home = parts.options.view === 'workspace' ? null : parts.chat.id;
  }

  async read(uri: string): Promise<ReadResourceResult> {
    const params = { name: this.call.app.server, body: { uri } };
    return this.resultOf(await this.parts.api.call('POST mcp-servers/{name}/resources', params)) as ReadResourceResult;
  }

  async callTool(name: string, args: Json = {}, signal: AbortSignal): Promise<CallToolResult> {
    const { api, trans, chat } = this.parts;
    const conversation_id = this.home ?? chat.id;
    const call = (approval?: Pick<AppCall, 'approved' | 'session_id' | 'targets'>) => {
      const body = { name, arguments: args, conversation_id, ...approval };
      return api.call('POST mcp-servers/{name}/calls', { name: this.call.app.server, body });
    };
    const first = await call();
    const result = this.resultOf(first);
    if (result) {
      return result as CallToolResult;
    }
    const title = trans.__('Let %1 run %2?', this.name, name);
    const paths = first.private ?? [];
    const body = [...paths.map(path => whyPrivate(path, trans)), JSON.stringify(args, null, 2)].join('\n\n');
    if (!(await this.ask({ title, body, action: trans.__('Allow once'), signal }))) {
      return { isError: true, content: [{ type: 'text', text: 'The user did not allow this call.' }] };
    }
    // The user's word holds for the session that was attached when they were asked, and for the paths that they saw.
    const targets = paths.map(({ target }) => target);
    const second = this.resultOf(await call({ approved: true, session_id: first.session_id, targets }));
    const changed = { isError: true, content: [{ type: 'text', text: 'A path changed while the user was asked.' }] };
    return (second ?? changed) as CallToolResult;
  }

  async openLink(address: string, signal: AbortSignal): Promise<boolean> {
    const { trans } = this.parts;
    const { href, protocol } = new URL(address);
    const title = trans.__('Open this link from %1?', this.name);
    const agreed =
      /^https?:$/.test(protocol) && !!(await this.ask({ title, body: href, action: trans.__('Open'), signal }));
    if (agreed) {
      window.open(href, '_blank', 'noopener,noreferrer');
    }
    return agreed;
  }

  /** `used` says that the user has done something in the app. Left to itself, it starts no chat. */
  async report(content: ContentBlock[] = [], structured: Json | undefined, used: boolean): Promise<void> {
    const { chat, options, reports } = this.parts;
    const data = structured && Object.keys(structured).length ? [JSON.stringify(structured)] : [];
    this.onTimer = !!structured?.localShellMcpPlan;
    if (options.view === 'workspace' && !chat.id && used && !this.onTimer) {
      await beginChat(this.parts);
    }
    if (this.isAtHome()) {
      reports.add(this.name, textOf(content, data));
    }
  }

  /** `afterAct` says that the message follows an act of the user's in the app. */
  async send(content: ContentBlock[], afterAct: boolean, signal: AbortSignal): Promise<boolean> {
    const { trans, storage, execute, options, chat, sender, notices, reports } = this.parts;
    const text = textOf(content);
    const acted = afterAct && !this.onTimer;
    if (!text.trim() || this.parts.sending || !this.isAtHome()) {
      return false;
    }
    this.parts.sending = true;
    const turn = await notices.attempt(async () => {
      const conversationId = chat.id;
      await chat.refresh();
      const key = keyOf(this.call.app);
      const own = reports.here(this.name);
      const spent = this.hasHadItsTurns();
      const free = !spent && (acted || sendersIn(storage, conversationId).has(key));
      const agreement = free ? null : await this.ask({ ...this.aboutMessage(text, own, spent), signal });
      if ((free || agreement) && conversationId === chat.id) {
        if (agreement?.always) {
          sendersIn(storage, await sender.ensureConversation()).add(key);
        }
        const turn = await sender.startTurn({ text, origin: this.name, ...asContext(own) });
        forgetReports(own);
        if ((acted || agreement) && options.view) {
          // This panel shows no transcript.
          await (execute
            ? execute('hosted-chat:open', { conversationId: turn.conversation_id })
            : notices.show(trans.__('Sent. The reply is in the chat.')));
        }
        return turn;
      }
    });
    this.parts.sending = false;
    return !!turn;
  }

  /** Shows all that the model would be sent. */
  private aboutMessage(text: string, reports: Attached[], spent: boolean): Question {
    const { trans } = this.parts;
    return {
      title: trans.__('Let %1 send this message?', this.name),
      body: [text, ...reports.map(report => `${trans.__('With it goes this report:')}\n${report.text}`)].join('\n\n'),
      action: trans.__('Send'),
      always: spent ? undefined : trans.__('Allow for this conversation')
    };
  }

  private isAtHome(): boolean {
    return !this.home || this.home === this.parts.chat.id;
  }

  /** Counted in the conversation itself, so that neither a reload nor a second app begins anew. */
  private hasHadItsTurns(): boolean {
    const { conversation } = this.parts.chat.state;
    const origins = (conversation?.messages ?? []).filter(({ role }) => role === 'user').map(({ origin }) => origin);
    const typed = origins.reverse().findIndex(origin => !origin);
    return typed < 0 ? origins.length >= UNASKED_TURNS || !!conversation?.has_more : typed >= UNASKED_TURNS;
  }

  /** A question goes when the app stops waiting for its answer, or is closed. */
  private async ask(question: Question): Promise<Agreement | null> {
    const { dialogs } = this.parts;
    if (this.refusals >= REFUSALS || dialogs.state.question || question.signal?.aborted || !this.isAtHome()) {
      return null;
    }
    const agreement = await dialogs.put({ ...question, consent: true });
    this.refusals = agreement ? 0 : this.refusals + 1;
    return agreement;
  }

  private resultOf(answer: AppReply): Json | null {
    const proxy = answer.proxy && this.parts.api.address(answer.proxy);
    if (this.proxy && proxy !== this.proxy) {
      this.restart(); // Jupyter was restarted, and the sandbox admits only the old address
    }
    this.proxy = proxy;
    return answer.result;
  }
}

function textOf(content: ContentBlock[], more: string[] = []): string {
  const text = [...content.flatMap(block => (block.type === 'text' ? block.text : [])), ...more].join('\n\n');
  if (text.length > MAX_TEXT) {
    throw new Error(`The text is longer than ${MAX_TEXT} characters.`);
  }
  return text;
}
