/** Completes the output of a `%%chat` cell that a reload, a restart or a lost connection has left unfinished. */
import type { ICodeCellModel } from '@jupyterlab/cells';
import type { NotebookPanel } from '@jupyterlab/notebook';
import type { IOutputModel } from '@jupyterlab/rendermime';
import { isPassing } from '../../client/api';
import type { Host } from '../../host';
import { cellsOf } from './cells';

/** What the kernel puts into the metadata of each state of an output but the last. */
type Pending = { turn_id: string; characters: number };

const TURN_ID = /^[0-9a-f]{32}$/; // anybody may have written a notebook's metadata

export function completeReplies({ api, socket }: Host, panel: NotebookPanel): void {
  /** The turns for which the server has nothing better than what the cell shows. */
  const settled = new Set<string>();

  const complete = async ({ outputs }: ICodeCellModel, output: IOutputModel, { turn_id, characters }: Pending) => {
    if (settled.has(turn_id) || !(await api.call('GET turns/{turn_id}', { turn_id })).ended_at) {
      return;
    }
    const { data } = await api.call('GET turns/{turn_id}/output', { turn_id, characters });
    const at = Array.from({ length: outputs.length }, (_, each) => outputs.get(each)).indexOf(output);
    if (!data) {
      settled.add(turn_id);
    } else if (at >= 0) {
      outputs.set(at, { output_type: 'display_data', data, metadata: {} });
    }
  };

  const look = () => {
    const cells = panel.isDisposed || panel.model?.readOnly ? [] : cellsOf(panel);
    for (const cell of cells.filter(one => one.type === 'code') as ICodeCellModel[]) {
      for (let at = 0; at < cell.outputs.length; at++) {
        const output = cell.outputs.get(at);
        const pending = output.type === 'display_data' && (output.metadata.hosted_chat as Pending | undefined);
        if (pending && TURN_ID.test(pending.turn_id)) {
          // The conversation may be deleted, or be somebody else's. The output then goes on saying what it is.
          complete(cell, output, pending).catch(error => isPassing(error) || settled.add(pending.turn_id));
        }
      }
    }
  };

  void panel.context.ready.then(() => {
    panel.sessionContext.statusChanged.connect(look, panel);
    const stops = [socket.on('open', look), socket.on('changed', ({ what }) => what === 'conversation' && look())];
    panel.disposed.connect(() => stops.forEach(stop => stop()));
    look();
  });
}
