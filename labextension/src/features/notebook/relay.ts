/** Takes the model's notebook calls from the server, carries each out once, and answers. */
import { statusOf } from '../../client/api';
import type { Host } from '../../host';
import { cellsOf, isRunning } from './cells';
import type { OpenNotebooks } from './OpenNotebooks';
import { carryOut, type ToolReply } from './tools';
import { withheldIn } from './withheld';

const WITHHELD: ToolReply = {
  outcome: 'not_run',
  text: 'The user has turned off the tools of this notebook, so nothing was done.'
};

/** The server repeats its notice until it has a result, so a lost claim or answer is made good by the next one. */
export function serveCalls({ api, socket, storage }: Host, notebooks: OpenNotebooks): void {
  const { tab, tracker } = notebooks;
  const taken = new Set<string>();
  const unsent = new Map<string, ToolReply>();

  const answer = async (id: string) => {
    try {
      await api.call('POST notebook/calls/{call_id}/result', { call_id: id, body: { tab, ...unsent.get(id)! } });
    } catch (error) {
      if (statusOf(error) !== 404) {
        throw error;
      }
    }
    unsent.delete(id);
  };

  const attend = async (id: string) => {
    const panels = tracker.filter(panel => panel.context.isReady);
    if (unsent.has(id)) {
      return answer(id);
    }
    if (!panels.length) {
      return;
    }
    const shown = panels.map(panel => panel.context.path);
    const busy = panels.filter(panel => cellsOf(panel).some(isRunning)).map(panel => panel.context.path);
    const { call } = await api.call('POST notebook/calls/{call_id}/claim', { call_id: id, body: { tab, shown, busy } });
    if (!call || taken.has(id)) {
      return;
    }
    taken.add(id);
    const panel = panels[shown.indexOf(call.path)];
    // The chip may have been removed since the turn began. A `%%chat` cell has none.
    const refused = call.from_panel && withheldIn(storage).has(call.path);
    unsent.set(id, refused ? WITHHELD : await carryOut(api, panel, notebooks, call));
    await answer(id);
  };

  let listening = false;
  const listen = () => {
    if (!listening && tracker.size) {
      listening = true;
      socket.on('changed', ({ what, id }) => what === 'notebook-call' && id && attend(id).catch(() => undefined));
    }
  };
  tracker.widgetAdded.connect(listen);
  listen();
}
