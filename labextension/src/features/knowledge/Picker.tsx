/** Browses Jupyter's root, with a checkbox that attaches each file and folder. */

import { useRef, useState } from 'react';
import type { Folder } from '../../client/wire.generated';
import { usePanel, usePerPanel } from '../../state';
import { FetchError, fileName, Icon, IconButton, useEager, useSettled } from '../../ui';
import { knowledgeOf, useFolder } from './knowledge';

export function Picker({ attached }: { attached: string[] }) {
  const { trans } = usePanel();
  const [folder, setFolder] = useState('');
  const [typed, setTyped] = useState('');
  const q = useSettled(typed.trim(), 200);
  const filter = useRef<HTMLInputElement>(null);
  const { data, error } = useFolder(folder, typed && q);

  function enter(path: string) {
    setFolder(path);
    setTyped('');

    filter.current?.focus(); // the button that was pressed is about to go
  }

  return (
    <div className="hc-card hc-picker" role="group" aria-label={trans.__('Files')}>
      <div className="hc-row">
        <IconButton
          icon="up"
          label={trans.__('Parent folder')}
          disabled={!folder}
          onClick={() => enter(folder.split('/').slice(0, -1).join('/'))}
        />
        <span className="hc-ellipsis hc-spacer" title={`/${folder}`}>
          /{folder}
        </span>
        <input
          ref={filter}
          className="hc-input"
          type="search"
          aria-label={trans.__('Filter by name')}
          placeholder={trans.__('Filter')}
          value={typed}
          onChange={event => setTyped(event.target.value)}
        />
      </div>
      <div className="hc-picker-items">
        <FetchError error={error} />
        {data?.items.map(item => (
          <PathRow key={item.path} item={item} checked={attached.includes(item.path)} onEnter={enter} />
        ))}
        {data?.items.length === 0 && <div className="hc-hint">{trans.__('No files here.')}</div>}
        {data?.truncated && <div className="hc-hint">{trans.__('There are more. Filter by name to find them.')}</div>}
      </div>
    </div>
  );
}

type Item = Folder['items'][number];

function PathRow({ item, checked, onEnter }: { item: Item; checked: boolean; onEnter(path: string): void }) {
  const { trans } = usePanel();
  const { attach, detach } = usePerPanel(knowledgeOf);
  const [on, turn] = useEager(checked, on => (on ? attach([item.path]) : detach(item.path)));
  const name = fileName(item.path);
  const box = (
    <input type="checkbox" aria-label={trans.__('Attach %1', name)} checked={on} onChange={() => turn(!on)} />
  );
  const face = (
    <>
      <Icon name={item.is_folder ? 'folder' : name.endsWith('.ipynb') ? 'notebook' : 'file'} />
      <span className="hc-ellipsis hc-spacer">{name}</span>
    </>
  );
  return item.is_folder ? (
    <div className="hc-checkbox" title={name}>
      {box}
      <button type="button" className="hc-row hc-spacer" onClick={() => onEnter(item.path)}>
        {face}
        <Icon name="right" />
      </button>
    </div>
  ) : (
    <label className="hc-checkbox" title={name}>
      {box}
      {face}
    </label>
  );
}
