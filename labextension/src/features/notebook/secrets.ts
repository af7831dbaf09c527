/** Has the server hide the secrets in a notebook's material, and put them back into a model's code. The rule is there. */
import type { NotebookPanel } from '@jupyterlab/notebook';
import type { Api } from '../../client/api';
import { cellsOf } from './cells';
import type { Variables } from './kernel';

export const HIDDEN = '<hidden-secret>';

const SOURCES_LIMIT = 2_000_000;
const REMEMBERED = 200;

export class Secrets {
  /** What each notebook's kernel has pointed out in its cells and outputs, for when it is busy or has restarted. */
  private readonly known = new WeakMap<NotebookPanel, string[]>();

  constructor(
    private readonly api: Api,
    private readonly variables: Variables
  ) {}

  /** What a notebook and its kernel know of the secrets in these texts. */
  async around(panel: NotebookPanel, texts: string[]) {
    const sources = cellsOf(panel).map(cell => cell.sharedModel.getSource());
    const found = await this.variables.secretsIn(panel, texts.join('\n')).catch(() => []);
    const secrets = [...new Set([...found, ...(this.known.get(panel) ?? [])])];
    this.known.set(panel, secrets.slice(0, REMEMBERED));
    return { secrets, sources: sources.join('\n\n').slice(0, SOURCES_LIMIT) };
  }

  async masked(panel: NotebookPanel, texts: string[]): Promise<string[]> {
    const body = { texts, ...(await this.around(panel, texts)) };
    return (await this.api.call('POST material/mask', { body })).texts;
  }

  /** Throws if it is not clear what a mask in `text` stands for. */
  async restored(panel: NotebookPanel, text: string, original: string): Promise<string> {
    if (!text.includes(HIDDEN)) {
      return text;
    }
    const body = { text, original, ...(await this.around(panel, [original])) };
    return (await this.api.call('POST material/restore', { body })).text;
  }
}
