/** The MCP servers' tools, and getting a server going. Signing in takes a second browser tab, which sees no token. */

import { messageOf } from '../../errors';
import { perPanel } from '../../feature';
import { useSettings } from '../../state';
import { useCached } from '../../state/fetching';

/** As long as an authorization is worth waiting for. */
const LISTEN_MS = 15 * 60_000;

export const useMcpTools = () => useCached('GET mcp-tools', { session_id: useSettings().session_id });

export const serversOf = perPanel(({ api, trans, notices }) => ({
  connect: (name: string) => api.call('POST mcp-servers/{name}/connect', { name }),

  /** Nothing else would show that a server was sound, or why it was left alone. */
  async reconnect(name: string) {
    const { status, message } = await api.call('POST mcp-servers/{name}/connect', { name });
    if (status === 'ready') {
      notices.show(message || trans.__('%1 is connected.', name));
    }
  },

  signOut: (name: string) => api.call('POST mcp-servers/{name}/sign-out', { name }),

  async signIn(name: string) {
    const tab = window.open(); // now, while the click still counts
    if (!tab) {
      throw new Error(trans.__('The browser blocked the sign-in page. Allow pop-ups for this site, and try again.'));
    }
    tab.opener = null;
    try {
      const body = { return_url: api.address('hosted-chat/signed-in') };
      const { url, state } = await api.call('POST mcp-servers/{name}/sign-in', { name, body });
      const channel = new BroadcastChannel('hosted-chat-sign-in');
      setTimeout(() => channel.close(), LISTEN_MS);
      channel.onmessage = async ({ data }) => {
        if (data.state === state) {
          const problem = await api.call('POST mcp-sign-ins', { body: { url: data.url } }).then(() => null, messageOf);
          channel.postMessage({ answers: state, problem });
        }
      };
      tab.location.href = url;
    } catch (error) {
      tab.close();
      throw error;
    }
  }
}));
