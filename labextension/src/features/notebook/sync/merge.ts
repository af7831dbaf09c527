/** Merges what a tab has (mine) with what its file has (theirs), given the file that the tab last knew (base). */
import type { IAttachments, IOutput } from '@jupyterlab/nbformat';
import { JSONExt, type PartialJSONObject, type ReadonlyPartialJSONValue } from '@lumino/coreutils';
import { checksum } from './ids';

export interface Cell {
  /** The server's. */
  id: string;
  cell_type: string;
  source: string;
  metadata: PartialJSONObject;
  attachments?: IAttachments;
  outputs?: IOutput[];
  execution_count?: number | null;
  /** Whether its outputs may run scripts. It goes wherever they go. */
  trusted?: boolean;
}

export interface Content {
  cells: Cell[];
  metadata: PartialJSONObject;
}

export interface Merged extends Content {
  /** The cells whose text both have changed. Each has mine, and is followed by a new cell with theirs. */
  contested: string[];
}

/** `busy` are the cells that the user is running. A part that is taken from a side is that side's own object. */
export function merge(base: Content, mine: Content, theirs: Content, busy: ReadonlySet<string> = new Set()): Merged {
  const [was, own, other] = [base, mine, theirs].map(({ cells }) => new Map(cells.map(cell => [cell.id, cell])));
  const contested: string[] = [];
  const cells = order(base, mine, theirs).flatMap(id => {
    const [old, my, their] = [was.get(id), own.get(id), other.get(id)];
    if (!my || !their) {
      const only = (my ?? their)!;
      return old && sameText(old, only) ? [] : [only]; // an edit beats a delete
    }
    const metadata = mergeKeys(old?.metadata ?? {}, my.metadata, their.metadata);
    const hasChanged = (cell: Cell) => !old || !sameText(old, cell);
    if (hasChanged(my) && hasChanged(their) && !sameText(my, their)) {
      contested.push(id);
      const copy = copyOf(their);
      return [{ ...my, metadata }, ...(own.has(copy.id) || other.has(copy.id) ? [] : [copy])];
    }
    const written = hasChanged(their) ? their : my;
    const hasRun = (cell: Cell) => !old || !sameRun(old, cell);
    const ran = busy.has(id) || !hasRun(their) ? my : hasRun(my) && hasChanged(my) ? written : their;
    const { outputs, execution_count, trusted } = ran.cell_type === written.cell_type ? ran : written;
    return [{ ...written, metadata, outputs, execution_count, trusted }];
  });
  return { cells, metadata: mergeKeys(base.metadata, mine.metadata, theirs.metadata), contested };
}

/** The ids that need not move for one order to become the other: as many as can be, or as heavy. */
export function unmoved(from: string[], to: string[], weight: (id: string) => number = () => 1): Set<string> {
  const places = new Map(to.map((id, at) => [id, at]));
  const common = from.filter(id => places.has(id));
  const goals = common.map(id => places.get(id)!);
  if (goals.every((goal, at) => !at || goals[at - 1] < goal)) {
    return new Set(common);
  }
  // The heaviest rising run. A Fenwick tree holds the best one that ends at or before each place.
  type Run = { weight: number; last?: string; before?: Run };
  const best: Run[] = Array(to.length + 1).fill({ weight: 0 });
  const bestBefore = (place: number) => {
    let run = best[0];
    for (let at = place; at > 0; at -= at & -at) {
      run = best[at].weight > run.weight ? best[at] : run;
    }
    return run;
  };
  common.forEach((last, index) => {
    const before = bestBefore(goals[index]);
    const run = { weight: before.weight + weight(last), last, before };
    for (let at = goals[index] + 1; at < best.length; at += at & -at) {
      best[at] = run.weight > best[at].weight ? run : best[at];
    }
  });
  const ids = new Set<string>();
  for (let run = bestBefore(to.length); run.before; run = run.before) {
    ids.add(run.last!);
  }
  return ids;
}

export function same(one: unknown, other: unknown): boolean {
  return JSONExt.deepEqual((one ?? null) as ReadonlyPartialJSONValue, (other ?? null) as ReadonlyPartialJSONValue);
}

/** Mine, with each cell that they added or moved, or that I deleted, put after the one that it follows there. */
function order(base: Content, mine: Content, theirs: Content): string[] {
  const [was, own, other] = [base, mine, theirs].map(({ cells }) => cells.map(cell => cell.id));
  const [steady, present] = [unmoved(was, other), new Set(own)];
  const followers = new Map<string | null, string[]>([[null, []]]);
  const placed = new Set<string>();
  let run = followers.get(null)!;
  for (const id of other) {
    if (steady.has(id) && present.has(id)) {
      followers.set(id, (run = []));
    } else {
      run.push(id);
      placed.add(id);
    }
  }
  const after = (id: string | null) => followers.get(id) ?? [];
  return [...after(null), ...own.filter(id => !placed.has(id)).flatMap(id => [id, ...after(id)])];
}

function mergeKeys(base: PartialJSONObject, mine: PartialJSONObject, theirs: PartialJSONObject): PartialJSONObject {
  const keys = Object.keys({ ...mine, ...theirs });
  const values = keys.map(key => [key, same(mine[key], base[key]) ? theirs[key] : mine[key]] as const);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/** Two tabs that meet the same text give its copy the same id, so it is kept once. */
function copyOf(cell: Cell): Cell {
  const id = `${cell.id.slice(0, 40)}-${checksum(`${cell.id}\n${cell.source}`)}`;
  return { ...cell, id, metadata: 'id' in cell.metadata ? { ...cell.metadata, id } : cell.metadata };
}

function sameText(one: Cell, other: Cell): boolean {
  const isSameSource = one.cell_type === other.cell_type && one.source === other.source;
  return isSameSource && same(one.attachments ?? {}, other.attachments ?? {});
}

function sameRun(one: Cell, other: Cell): boolean {
  return same(one.execution_count, other.execution_count) && same(one.outputs, other.outputs);
}
