import { describe, expect, test } from 'vitest';
import { idsInFile, idsInTab } from '../src/features/notebook/sync/ids';
import { type Cell, type Content, merge, unmoved } from '../src/features/notebook/sync/merge';

const code = (id: string, source = id, more: Partial<Cell> = {}): Cell => ({
  id,
  cell_type: 'code',
  source,
  metadata: {},
  outputs: [],
  execution_count: null,
  ...more
});
const holding = (...cells: Cell[]): Content => ({ cells, metadata: {} });
/** `a b=new` is the cell a as it began, and the cell b with another source. */
const notebook = (text: string) => holding(...text.split(' ').map(word => code(word[0], word.slice(2) || word)));
const sources = ({ cells }: Content) => cells.map(cell => cell.source).join(' ');
const ran = (text: string, trusted = true) => ({ outputs: [{ output_type: 'stream', text }], trusted });

describe('a merge', () => {
  test.each([
    ['a=1 b c', 'a b=2 c', '1 2 c'],
    ['a=1 b c', 'a=2 b c', '1 2 b c'],
    ['a=1 b c', 'a=1 b c', '1 b c'],
    ['a b=1 c', 'a', 'a 1'],
    ['a', 'a b=2 c', 'a 2'],
    ['a m b c', 'a b t c', 'a m b t c'],
    ['a c', 'a b t c', 'a t c'],
    ['c a b', 'a t b c', 'c a t b'],
    ['a=1 b c', 'b c a', 'b c 1']
  ])('of a b c into mine %s and theirs %s gives %s', (mine, theirs, merged) => {
    expect(sources(merge(notebook('a b c'), notebook(mine), notebook(theirs)))).toBe(merged);
  });

  test('keeps the other text once, though two tabs meet it', () => {
    const [base, theirs] = [notebook('a'), notebook('a=model')];
    const [first, second] = ['a=one', 'a=two'].map(mine => merge(base, notebook(mine), theirs));
    expect(first.contested).toEqual(['a']);
    expect(sources(merge(theirs, second, first))).toBe('two one model');
  });

  test('takes outputs with their trust, but not into a cell that the user is running', () => {
    const [mine, theirs] = [ran('mine'), ran('theirs', false)].map(run => holding(code('a', 'a', run)));
    expect(merge(notebook('a'), mine, theirs).cells).toEqual(theirs.cells);
    expect(merge(notebook('a'), mine, theirs, new Set('a')).cells).toEqual(mine.cells);
    expect(merge(notebook('a'), notebook('a=typed'), theirs).cells).toEqual([{ ...theirs.cells[0], source: 'typed' }]);
  });

  test('takes metadata key by key', () => {
    const [base, mine, theirs] = [{ gone: 1 }, { gone: 1, tags: ['x'] }, { id: 'a' }].map(metadata => ({
      cells: [code('a', 'a', { metadata })],
      metadata
    }));
    const { cells, metadata } = merge(base, mine, theirs);
    expect([cells[0].metadata, metadata]).toEqual(Array(2).fill({ tags: ['x'], id: 'a' }));
  });

  test('moves the fewest cells, and others round one that is in use', () => {
    expect(unmoved([...'abcd'], [...'bcda'])).toEqual(new Set('bcd'));
    expect(unmoved([...'abcd'], [...'bcda'], id => (id === 'a' ? 4 : 1))).toEqual(new Set('a'));
  });
});

test('cells from before cell ids have the ids that the server gives them', () => {
  const cells = [code('1', 'é = 1'), code('2', 'é = 1'), code('3', '', { metadata: { id: 'colab' } })];
  const ids = ['c-1d395389', 'c-1d395389-2', 'colab'];
  expect(idsInFile(cells, false)).toEqual(ids);
  const known = new Map(cells.map((cell, at) => [cell.id, ids[at]]));
  const [first, second, third] = cells;
  const edited = [code('pasted', '', { metadata: third.metadata }), { ...first, source: 'typed' }, second, third];
  expect(new Set(idsInTab(edited, false, known)).size).toBe(4);
  expect(idsInTab(edited, false, known).slice(1)).toEqual(ids);
});

describe.each([true, false])('two tabs and a model at work on one file (cell ids: %s)', hasIds => {
  test('lose no word that nobody erased, and end alike', () => {
    for (let seed = 1; seed <= 400; seed++) {
      interleave(seed, hasIds);
    }
  });
});

function interleave(seed: number, hasIds: boolean): void {
  let state = seed;
  const below = (limit: number) => (state = (state * 48271) % 0x7fffffff) % limit;
  const wordsIn = (cells: Cell[]) => cells.flatMap(cell => cell.source.split(' ').filter(Boolean));
  const asRead = (cells: Cell[]) => holding(...idsInFile(cells, hasIds).map((id, at) => ({ ...cells[at], id })));
  let [file, made] = [asRead(notebook('a b c').cells), 0];
  const due = new Set(wordsIn(file.cells));
  const tabs = [0, 1].map(() => ({ base: file, mine: file }));

  const edited = ({ cells: old }: Content, touch = (cell: Cell) => cell): Content => {
    const [cells, word, kind] = [[...old], `w${++made}`, old.length ? below(6) : 0];
    const [cell] = kind ? cells.splice(below(cells.length), 1) : [code(word, '')];
    if (kind > 3) {
      wordsIn([cell]).forEach(erased => due.delete(erased));
    }
    if (kind !== 5) {
      const source = kind === 3 ? cell.source : kind === 4 ? word : `${cell.source} ${word}`;
      const place = kind === 0 || kind === 3 ? below(cells.length + 1) : old.indexOf(cell);
      cells.splice(place, 0, touch({ ...cell, source }));
      void (kind !== 3 && due.add(word));
    }
    return holding(...cells);
  };
  const pull = (tab: (typeof tabs)[0]) => {
    const { cells } = merge(tab.base, tab.mine, file);
    expect(new Set(cells.map(cell => cell.id)).size, `seed ${seed}`).toBe(cells.length);
    if (tab.mine === tab.base) {
      expect(sources(holding(...cells)), `seed ${seed}`).toBe(sources(file));
    }
    Object.assign(tab, { base: file, mine: tab.mine === tab.base ? file : holding(...cells) });
  };
  const save = (tab: (typeof tabs)[0]) => {
    pull(tab);
    file = tab.base = tab.mine = asRead(tab.mine.cells);
  };

  for (let step = 0; step < 40; step++) {
    const [tab, choice] = [tabs[below(2)], below(8)];
    if (choice < 3) {
      tab.mine = edited(tab.mine);
    } else if (choice < 6) {
      file = asRead(edited(file, cell => (hasIds ? cell : { ...cell, metadata: { id: cell.id } })).cells);
    } else {
      (choice === 6 ? pull : save)(tab);
    }
  }
  [...tabs, tabs[0]].forEach(save);
  const kept = new Set(wordsIn(file.cells));
  const lost = [...due].filter(word => !kept.has(word));
  expect(lost, `seed ${seed}`).toEqual([]);
  expect(sources(tabs[1].mine), `seed ${seed}`).toBe(sources(tabs[0].mine));
}
