/** The host's side of the MCP Apps protocol. It is large, so it is fetched when the first app is shown. */

import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import {
  AppBridge,
  buildAllowAttribute,
  type McpUiDisplayMode,
  type McpUiHostContext,
  type McpUiResourceMeta,
  RESOURCE_MIME_TYPE
} from '@modelcontextprotocol/ext-apps/app-bridge';
import { Acts } from './acts';
import { type EditorNews, withEditorWatched } from './edits';
import type { AppRequests, ShownCall } from './requests';
import { granted, policyOf, throughProxy } from './sandbox';
import { onThemeChange, themeAround } from './theme';

const MAX_HEIGHT = 600;
const TEARDOWN_MS = 1500;

/** The view around the frame. */
interface Stage {
  frame: HTMLIFrameElement;
  sandboxUrl: string;
  /** The frame fills a tab, so its size and mode are settled. */
  fills: boolean;
  resized(height: number): void;
  modeChanged(mode: McpUiDisplayMode): void;
  edited(news: EditorNews): void;
  started(): void;
  closed(): void;
}

/** From the scripts that are put before the app's own. */
type Aside = (Parameters<Acts['hear']>[0] & { editor?: EditorNews }) | null;

export interface RunningApp {
  setMode(mode: McpUiDisplayMode): void;
  /** Gives the app a moment to tidy up. */
  stop(): Promise<void>;
}

export async function runApp(call: ShownCall, requests: AppRequests, stage: Stage): Promise<RunningApp> {
  const { frame } = stage;
  const { html, meta } = await pageOf(call, requests);
  const csp = granted(meta.csp, requests.proxy);
  // Browsers give a sandbox without an origin no camera, microphone or location.
  const permissions = meta.permissions?.clipboardWrite ? { clipboardWrite: {} } : {};
  const allow = buildAllowAttribute(permissions).replace(/\S+/, '$& *');
  const modes: McpUiDisplayMode[] = stage.fills ? ['fullscreen'] : ['inline', 'fullscreen'];
  let mode = modes[0];
  let initialized = false;

  let room = { width: 0, height: 0 };
  const dimensions = () => {
    // A hidden frame has no size, and keeps the one that it had.
    room = frame.clientWidth ? { width: frame.clientWidth, height: frame.clientHeight } : room;
    return mode === 'inline' ? { width: room.width, maxHeight: MAX_HEIGHT } : room;
  };
  const context = (): McpUiHostContext => ({
    ...themeAround(frame),
    displayMode: mode,
    availableDisplayModes: modes,
    containerDimensions: dimensions(),
    locale: document.documentElement.lang || navigator.language,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    platform: 'web'
  });
  const bridge = new AppBridge(
    null,
    { name: 'jupyter-hosted-chat', version: '1' },
    {
      openLinks: {},
      serverTools: {},
      serverResources: {},
      message: { text: {} },
      updateModelContext: { text: {}, structuredContent: {} },
      sandbox: { csp, permissions }
    },
    { hostContext: context() }
  );
  const update = () => void (initialized && bridge.setHostContext(context()));
  const acts = new Acts();
  const declares = (mode: McpUiDisplayMode) =>
    bridge.getAppCapabilities()?.availableDisplayModes?.includes(mode) ?? true;
  const setMode = (next: McpUiDisplayMode) => {
    mode = next;
    stage.modeChanged(mode);
    update();
  };

  bridge.addEventListener('sandboxready', () => {
    const relayed = requests.proxy ? withEditorWatched(throughProxy(html, requests.proxy)) : html;
    const page = { html: acts.watched(relayed), policy: policyOf(csp), allow };
    void bridge.sendSandboxResourceReady(page);
  });
  bridge.addEventListener('initialized', async () => {
    initialized = true;
    if (stage.fills && !declares('fullscreen')) {
      mode = modes[0] = 'inline';
    }
    update();
    stage.started();
    await bridge.sendToolInput({ arguments: call.arguments });
    await bridge.sendToolResult({
      content: [{ type: 'text', text: call.text }],
      structuredContent: call.structured ?? undefined,
      isError: !!call.failed
    });
  });
  bridge.addEventListener('sizechange', ({ height }) => height && stage.resized(Math.min(height, MAX_HEIGHT)));
  bridge.addEventListener('requestteardown', stage.closed);
  bridge.oncalltool = (params, { mcpReq }) => requests.callTool(params.name, params.arguments, mcpReq.signal);
  bridge.onreadresource = ({ uri }) => requests.read(uri);
  bridge.onopenlink = async ({ url }, { mcpReq }) => ({ isError: !(await requests.openLink(url, mcpReq.signal)) });
  bridge.onmessage = async ({ content }, { mcpReq }) => ({
    isError: !(await requests.send(content, acts.spend(), mcpReq.signal))
  });
  bridge.onupdatemodelcontext = async ({ content, structuredContent }) => {
    await requests.report(content, structuredContent, acts.any);
    return {};
  };
  bridge.onrequestdisplaymode = async request => {
    // It covers the page only after a click of the user's.
    const allowed = modes.includes(request.mode) && declares(request.mode) && (request.mode === 'inline' || acts.fresh);
    if (allowed && !stage.fills) {
      setMode(request.mode);
    }
    return { mode };
  };

  // The app can say all that the editor's script can, so only one that the user has worked in is believed.
  const overhear = (data: Aside) =>
    requests.proxy && acts.any && data?.editor ? stage.edited(data.editor) : acts.hear(data);
  await bridge.connect(new FrameTransport(frame, overhear));
  const stopTheme = onThemeChange(update);
  const size = new ResizeObserver(update);
  size.observe(frame);
  frame.allow = allow;
  frame.dataset.border = String(meta.prefersBorder ?? true);
  frame.src = stage.sandboxUrl;

  let stopping: Promise<void> | undefined;
  const stop = async () => {
    stopTheme();
    size.disconnect();
    if (initialized && frame.isConnected) {
      await bridge.teardownResource({}, { timeout: TEARDOWN_MS }).catch(() => {});
    }
    await bridge.close();
  };
  return { setMode, stop: () => (stopping ??= stop()) };
}

async function pageOf({ app }: ShownCall, requests: AppRequests): Promise<{ html: string; meta: McpUiResourceMeta }> {
  const { contents } = await requests.read(app.resource_uri);
  const page = contents.find(({ mimeType }) => mimeType?.replaceAll(' ', '') === RESOURCE_MIME_TYPE);
  if (!page) {
    throw new Error(`${app.resource_uri} is not an MCP App: its type must be ${RESOURCE_MIME_TYPE}.`);
  }
  const decoded = (blob: string) => new TextDecoder().decode(Uint8Array.from(atob(blob), c => c.charCodeAt(0)));
  return { html: 'text' in page ? page.text : decoded(page.blob), meta: page._meta?.ui ?? {} };
}

/** The library's own transport prints every message to the console, and some hold the app's credentials. */
class FrameTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;

  constructor(
    private readonly frame: HTMLIFrameElement,
    private readonly overhear: (data: Aside) => void
  ) {}

  async start(): Promise<void> {
    window.addEventListener('message', this.hear);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.frame.contentWindow?.postMessage(message, '*'); // a sandbox has no origin to name
  }

  async close(): Promise<void> {
    window.removeEventListener('message', this.hear);
    this.onclose?.();
  }

  private hear = ({ source, data }: MessageEvent) => {
    if (!source || source !== this.frame.contentWindow) {
      return;
    }
    if (data?.jsonrpc === '2.0') {
      this.onmessage?.(data);
    } else {
      this.overhear(data);
    }
  };
}
