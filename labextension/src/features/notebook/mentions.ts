/** What `@` offers: the kernel's variables, and the files beside the notebook. */
import type { ICodeCellModel } from '@jupyterlab/cells';
import { PathExt } from '@jupyterlab/coreutils';
import type { INotebookContent } from '@jupyterlab/nbformat';
import type { INotebookTracker, NotebookPanel } from '@jupyterlab/notebook';
import { type Contents, ServerConnection } from '@jupyterlab/services';
import type { Lab } from '../../lab/lab';
import { cellsOf, notebookText, outputText } from './cells';
import { bounded } from './cuts';
import { bytesToRead, fileAttachment, textAttachment } from './files';
import type { Mention, Unmasked } from './notebooks';
import type { OpenNotebooks } from './OpenNotebooks';

const OFFERED = 30;
const FRESH_MS = 3000;
const NOTEBOOK_BYTES = 20_000_000;

const recent = new Map<string, Promise<Mention[]>>();

export async function mentions(lab: Lab, { tracker, variables }: OpenNotebooks, typed: string): Promise<Mention[]> {
  const panel = tracker.currentWidget;
  const folder = typed.slice(0, typed.lastIndexOf('/') + 1);
  const home = panel && !folder.startsWith('/') ? PathExt.dirname(panel.context.path) : '';
  const files = briefly(`files ${home} ${folder}`, async () => {
    const { content } = await lab.app.serviceManager.contents.get(PathExt.join(home, folder), { content: true });
    const entries = (content as Contents.IModel[]).sort((a, b) => a.name.localeCompare(b.name));
    return entries.map(file =>
      file.type === 'directory'
        ? { name: `${folder}${file.name}/`, detail: lab.host.trans.__('folder') }
        : { name: folder + file.name, detail: lab.host.trans.__('file'), read: () => readFile(lab, tracker, file) }
    );
  });
  // A cell that has run since the last listing may have made the very variable that is wanted.
  const runs = panel && cellsOf(panel).map(cell => (cell as ICodeCellModel).executionCount);
  const named =
    panel && !folder
      ? briefly(`variables ${panel.id} ${runs}`, async () =>
          (await variables.list(panel, 300)).map(({ name, type }) => ({
            name,
            detail: type.replace(/^\w+\./, ''),
            read: async () => [
              textAttachment(lab.host.trans.__('Variable %1', name), {
                ...(await variables.describe(panel, name, true)),
                keep: 'start'
              })
            ]
          }))
        )
      : [];
  const wanted = typed.slice(folder.length).toLowerCase();
  const place = ({ name }: Mention) => name.slice(folder.length).toLowerCase().indexOf(wanted);
  const found = [...(await named), ...(await files)].filter(mention => place(mention) >= 0);
  return found.sort((a, b) => Math.sign(place(a)) - Math.sign(place(b))).slice(0, OFFERED);
}

export function wholeNotebook(label: string, panel: NotebookPanel): Unmasked {
  const cells = cellsOf(panel);
  const { outputs, omitted } = bounded(cells.map(outputText));
  const text = notebookText(
    cells.map((cell, at) => ({ type: cell.type, source: cell.sharedModel.getSource(), output: outputs[at] }))
  );
  return { ...textAttachment(label, { text, keep: 'cells', omitted }, panel.context.path), from: panel };
}

/** One listing serves a run of keystrokes. A busy kernel or a mistyped folder just offers nothing. */
function briefly(key: string, list: () => Promise<Mention[]>): Promise<Mention[]> {
  if (!recent.has(key)) {
    recent.set(
      key,
      list().catch(() => [])
    );
    setTimeout(() => recent.delete(key), FRESH_MS);
  }
  return recent.get(key)!;
}

async function readFile({ app, host }: Lab, tracker: INotebookTracker, file: Contents.IModel): Promise<Unmasked[]> {
  const { contents, serverSettings } = app.serviceManager;
  const open = tracker.find(panel => panel.context.path === file.path);
  if (open) {
    return [wholeNotebook(file.path, open)];
  }
  if (file.type === 'notebook' && (file.size ?? 0) <= NOTEBOOK_BYTES) {
    const { cells } = (await contents.get(file.path, { content: true })).content as INotebookContent;
    const text = notebookText(cells.map(cell => ({ type: cell.cell_type, source: [cell.source].flat().join('') })));
    return [textAttachment(file.path, { text, keep: 'cells' })];
  }
  const headers = { Range: `bytes=0-${bytesToRead(file.path, file.mimetype)}` };
  const url = await contents.getDownloadUrl(file.path);
  const response = await ServerConnection.makeRequest(url, { headers: file.size ? headers : {} }, serverSettings);
  if (!response.ok) {
    throw new Error(host.trans.__('%1 cannot be read (%2).', file.path, response.statusText));
  }
  const blob = await response.blob();
  return [await fileAttachment(host, file.path, blob, file.size ?? blob.size)];
}
