/** What an app may ask for, and when the user is asked first. */

import type { CallToolResult, ContentBlock, ReadResourceResult } from '@modelcontextprotocol/client';
import type { AppReply, Workspace } from '../../client/wire.generated';
import { perPanel } from '../../feature';
import type { Json } from '../../host';
import type { Question } from '../../state/dialogs';
import type { Panel } from '../../state/panel';
import { asContext, forgetReports, reportsOf } from './reports';

/** An app starts this many turns in a row. Each further one needs the user's word, until they write a message. */
const UNASKED_TURNS = 5;
/** After this many refusals in a row it may not ask again, or its dialogs would lock the page. */
const REFUSALS = 3;
const MAX_TEXT = 100_000;

/** One tool call, as its app is shown it. */
export type ShownCall = Workspace & { failed?: boolean };

export function appName({ app }: ShownCall): string {
  return app.tool === 'workspace_open' ? 'Live Workspace' : `${app.server}/${app.tool}`.slice(0, 100);
}

type Parts = Pick<Panel, 'api' | 'trans' | 'execute' | 'options' | 'chat' | 'sender' | 'dialogs' | 'notices'> & {
  reports: ReturnType<typeof reportsOf>;
  /** The panel is busy with some app's message. */
  sending: boolean;
};

export const appsOf = perPanel(panel => {
  const parts: Parts = { ...panel, reports: reportsOf(panel), sending: false };
  return {
    sandboxUrl: parts.api.address('hosted-chat/sandbox'),
    requestsFor: (call: ShownCall, current: boolean, restart: () => void) =>
      new AppRequests(parts, call, current, restart)
  };
});

export class AppRequests {
  /** The URL by which the app of an LSM reaches it. */
  proxy: string | null = null;
  private refusals = 0;
  private readonly name: string;
  /** An app that is tidying up outlives the panel's move to another conversation, whose approvals are not its own. */
  private readonly home: string | null;

  constructor(
    private readonly parts: Parts,
    private readonly call: ShownCall,
    /** False for an app that only came back with the history. */
    private readonly current: boolean,
    private readonly restart: () => void
  ) {
    this.name = appName(call);
    this.home = parts.chat.id;
  }

  async read(uri: string): Promise<ReadResourceResult> {
    const params = { name: this.call.app.server, body: { uri } };
    return this.resultOf(await this.parts.api.call('POST mcp-servers/{name}/resources', params)) as ReadResourceResult;
  }

  async callTool(name: string, args: Json = {}): Promise<CallToolResult> {
    const { api, trans, chat } = this.parts;
    const conversation_id = this.home ?? chat.id;
    const call = async (approved: boolean) => {
      const params = { name: this.call.app.server, body: { name, arguments: args, conversation_id, approved } };
      return this.resultOf(await api.call('POST mcp-servers/{name}/calls', params)) as CallToolResult | null;
    };
    const result = await call(false);
    if (result) {
      return result;
    }
    const title = trans.__('Let %1 run %2?', this.name, name);
    if (!(await this.ask({ title, body: JSON.stringify(args, null, 2), action: trans.__('Allow once') }))) {
      return { isError: true, content: [{ type: 'text', text: 'The user did not allow this call.' }] };
    }
    return (await call(true))!;
  }

  async openLink(address: string): Promise<boolean> {
    const { trans } = this.parts;
    const { href, protocol } = new URL(address);
    const title = trans.__('Open this link from %1?', this.name);
    const agreed = /^https?:$/.test(protocol) && (await this.ask({ title, body: href, action: trans.__('Open') }));
    if (agreed) {
      window.open(href, '_blank', 'noopener,noreferrer');
    }
    return agreed;
  }

  report(content: ContentBlock[] = [], structured?: Json): void {
    const data = structured && Object.keys(structured).length ? [JSON.stringify(structured)] : [];
    if (this.isAtHome()) {
      this.parts.reports.add(this.name, textOf(content, data));
    }
  }

  /** `clicked` says that the user has just used the app. */
  async send(content: ContentBlock[], clicked: boolean): Promise<boolean> {
    const { trans, execute, options, chat, sender, notices, reports } = this.parts;
    const text = textOf(content);
    if (!text.trim() || this.parts.sending || !this.isAtHome()) {
      return false;
    }
    this.parts.sending = true;
    const turn = await notices.attempt(async () => {
      const conversationId = chat.id;
      await chat.refresh();
      const title = trans.__('Let %1 send this message?', this.name);
      const free = (this.current || clicked) && !this.hasHadItsTurns();
      const agreed = free || (await this.ask({ title, body: text, action: trans.__('Send') }));
      if (agreed && conversationId === chat.id) {
        const own = reports.here(this.name);
        const turn = await sender.startTurn({ text, origin: this.name, ...asContext(own) });
        forgetReports(own);
        if (clicked && options.view) {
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

  private async ask(question: Question): Promise<boolean> {
    if (this.refusals >= REFUSALS || this.parts.dialogs.state.question || !this.isAtHome()) {
      return false;
    }
    const agreed = await this.parts.dialogs.confirm(question);
    this.refusals = agreed ? 0 : this.refusals + 1;
    return agreed;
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
