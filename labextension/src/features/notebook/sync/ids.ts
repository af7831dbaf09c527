/** The ids by which the server knows a notebook's cells. The rule is that of `tools/notebook/documents/ids.py`. */

export interface Named {
  readonly id: string;
  readonly cell_type: string;
  readonly source: string;
  readonly metadata: { readonly [key: string]: unknown };
}

const VALID = /^[a-zA-Z0-9_-]{1,64}$/;

/** As a file with these cells would be read. Before format 4.5, JupyterLab invents a cell's `id` and does not save it. */
export function idsInFile(cells: readonly Named[], hasIds: boolean): string[] {
  const taken = new Set<string>();
  const take = (id: unknown) => (typeof id === 'string' && VALID.test(id) && !taken.has(id) && taken.add(id) ? id : '');
  const repeats = new Map<string, number>();
  const derive = (cell: Named) => {
    const stem = `c-${checksum(`${cell.cell_type}\n${cell.source}`)}`;
    for (let repeat = (repeats.get(stem) ?? 0) + 1; ; repeat++) {
      const id = take(repeat === 1 ? stem : `${stem}-${repeat}`);
      if (id) {
        repeats.set(stem, repeat);
        return id;
      }
    }
  };
  return cells
    .map(cell => (hasIds ? take(cell.id) : ''))
    .map((id, at) => id || take(cells[at].metadata.id))
    .map((id, at) => id || derive(cells[at]));
}

/** In a tab, a cell keeps the id that it has in the file while it is being edited. `known` is by JupyterLab's id. */
export function idsInTab(cells: readonly Named[], hasIds: boolean, known: ReadonlyMap<string, string>): string[] {
  const fresh = idsInFile(cells, hasIds);
  if (hasIds) {
    return fresh;
  }
  const taken = new Set<string>();
  const take = (id: string | undefined) => (id && !taken.has(id) && taken.add(id) ? id : '');
  return cells.map(cell => take(known.get(cell.id))).map((id, at) => id || take(fresh[at]) || cells[at].id);
}

/** CRC-32. */
export function checksum(text: string): string {
  let sum = ~0;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) {
      sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
    }
  }
  return (~sum >>> 0).toString(16).padStart(8, '0');
}
