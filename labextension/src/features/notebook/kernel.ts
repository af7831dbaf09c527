/** Asks a notebook's kernel about its variables, leaving no trace in its namespace or history. */
import type { NotebookPanel } from '@jupyterlab/notebook';
import type { Kernel } from '@jupyterlab/services';
import { cellsOf, isRunning } from './cells';

export interface Variable {
  name: string;
  type: string;
}

export interface Description {
  text: string;
  omitted?: string;
}

/** The kernel cannot be asked, and nothing was changed. */
export class KernelUnavailable extends Error {}

const BUSY_WAIT = 5000;
const BRIEF_WAIT = 500; // for a kernel that is only about to be idle
const ANSWER_WAIT = 30_000;

export class Variables {
  /** `source` gives the Python that describes variables, which the kernel need not have installed. */
  constructor(private readonly source: () => Promise<string>) {}

  async list(panel: NotebookPanel, patience = BUSY_WAIT): Promise<Variable[]> {
    return (await this.inquire<{ variables: Variable[] }>(panel, '', patience)).variables;
  }

  /** Only a user who has `asked` for it sends it whole, and with the text of its strings. */
  async describe(panel: NotebookPanel, name: string, asked: boolean): Promise<Description> {
    const question = `name=${JSON.stringify(name)}, asked=${asked ? 'True' : 'False'}`;
    const answer = await this.inquire<Description | { text: null }>(panel, question, BUSY_WAIT);
    if (answer.text === null) {
      throw new Error(`The kernel has no variable ${JSON.stringify(name)}. Give a plain name, not an expression.`);
    }
    return answer;
  }

  /**
   * Those of the kernel's secrets that are in the text. A subshell could ask a busy kernel too, but the running cell
   * would then lose what its threads print.
   */
  async secretsIn(panel: NotebookPanel, text: string): Promise<string[]> {
    const patience = panel.sessionContext.session?.kernel ? BRIEF_WAIT : 0;
    return (await this.inquire<{ secrets: string[] }>(panel, `text=${JSON.stringify(text)}`, patience)).secrets;
  }

  private async inquire<Answer>(panel: NotebookPanel, question: string, patience: number): Promise<Answer> {
    const source = JSON.stringify(await this.source());
    const kernel = await idleKernel(panel, patience);
    if ((await kernel.info).language_info.name !== 'python') {
      throw new KernelUnavailable('Variables can be described only in a Python kernel.');
    }
    const shell = "__import__('IPython').get_ipython()";
    const answer = `(lambda scope: __import__('builtins').exec(${source}, scope) or scope['Inquiry'](${shell}, ${question}))({})`;
    const request = {
      code: '',
      silent: true,
      store_history: false,
      stop_on_error: false,
      user_expressions: { answer }
    };
    const { content } = await within(ANSWER_WAIT, kernel.requestExecute(request).done);
    const result =
      content.status === 'ok' ? (content.user_expressions.answer as { data?: Record<string, unknown> }) : {};
    const found = result?.data?.['application/json'];
    if (!found) {
      throw new Error('The kernel could not describe its variables. Try again when it is idle.');
    }
    return found as Answer;
  }
}

/** Work sent to a busy kernel would wait behind a cell that may never end, so it is not sent. */
export async function idleKernel(panel: NotebookPanel, patience = BUSY_WAIT): Promise<Kernel.IKernelConnection> {
  const deadline = Date.now() + patience;
  for (;;) {
    const kernel = panel.sessionContext.session?.kernel;
    // A widget's message is handled beside a running cell, and can leave the status at idle.
    const busy = kernel?.status === 'busy' || cellsOf(panel).some(isRunning);
    if (!busy && kernel?.status === 'idle' && kernel.connectionStatus === 'connected') {
      return kernel;
    }
    if (Date.now() >= deadline) {
      throw new KernelUnavailable(
        busy
          ? 'The kernel is busy with a cell. Wait for it to end, or interrupt it.'
          : 'The notebook has no running kernel. Start one, or wait until it has connected.'
      );
    }
    await new Promise(resolve => setTimeout(resolve, 100));
  }
}

function within<T>(milliseconds: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const late = () => reject(new Error('The kernel is taking too long over that. Interrupt it if it stays busy.'));
    const timer = setTimeout(late, milliseconds);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
