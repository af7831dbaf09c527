/** The Jupyter server itself: whether it can be reached, what it allows, and its MCP servers. */

import { useEffect, useState } from 'react';
import type { McpServer } from '../client/wire.generated';
import { useCached } from './fetching';
import { usePerPanel } from './hooks';

/** Most drops mend sooner than this, and are not worth a word. */
const QUIET_MS = 2000;

export function useConnectionLost(): boolean {
  const socket = usePerPanel(({ socket }) => socket);
  const [lost, setLost] = useState(false);
  useEffect(() => {
    const timers = new Set<ReturnType<typeof setTimeout>>();
    const stops = [
      socket.on('open', () => setLost(false)),
      socket.on('close', () => timers.add(setTimeout(() => setLost(!socket.connected), QUIET_MS)))
    ];
    return () => {
      stops.forEach(stop => stop());
      timers.forEach(clearTimeout);
    };
  }, [socket]);
  return lost;
}

export const useCapabilitiesAnswer = () => useCached('GET capabilities');

/** Undefined until the server has answered. */
export const useCapabilities = () => useCapabilitiesAnswer().data;

/** Asking connects them. Undefined until they have loaded, and for someone who may not run tools. */
export function useMcpServers(): McpServer[] | undefined {
  return useCached('GET mcp-servers', useCapabilities()?.can_run_tools ? {} : null).data?.items;
}

/** Whether a server is LSM, or may turn out to be. */
export const useLsmExpected = () => !!useMcpServers()?.some(server => server.is_lsm !== false);
