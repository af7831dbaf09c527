/** The archived conversations, newest first, with a filter on their titles. */

import type { Archive } from '../../client/wire.generated';
import { usePanel, usePerPanel, useStore } from '../../state';
import { Button, Filter, formatBytes, formatTime, locale, Menu, MenuItem, Notice, Screen, useSettled } from '../../ui';
import { archivesOf, useArchives } from './archives';

export default function ArchivesScreen() {
  const { trans } = usePanel();
  const { filter } = usePerPanel(archivesOf);
  const { text } = useStore(filter);
  const query = useSettled(text.trim());
  const { data, error, showMore } = useArchives(query);
  return (
    <Screen title={trans.__('Archived')} keepsPlace>
      <Filter label={trans.__('Filter by title')} value={text} onChange={text => filter.set({ text })} />
      <ul className="hc-entries">
        {data?.items.map(archive => (
          <ArchiveRow key={archive.id} archive={archive} />
        ))}
        {error && (
          <li className="hc-entry-body">
            <Notice kind="error">{error}</Notice>
          </li>
        )}
        {data?.items.length === 0 && (
          <li className="hc-entry-body hc-dim">
            {query
              ? trans.__('No archived title has those words.')
              : trans.__(
                  'Nothing is archived. Archive, in a conversation’s menu, puts it away here until you restore it.'
                )}
          </li>
        )}
        {data?.hasMore && (
          <li className="hc-entry-body">
            <Button onClick={showMore}>{trans.__('Show more')}</Button>
          </li>
        )}
      </ul>
    </Screen>
  );
}

function ArchiveRow({ archive }: { archive: Archive }) {
  const { trans, navigation } = usePanel();
  const { titleOf, restore, remove } = usePerPanel(archivesOf);
  const { id, title, archived_at, messages, size } = archive;
  const shown = titleOf(title);
  const day = new Date(archived_at * 1000).toLocaleDateString(locale(), { dateStyle: 'medium' });
  const count = trans._n('%1 message', '%1 messages', messages);
  return (
    <li className="hc-entry">
      <button
        type="button"
        className="hc-entry-body"
        title={`${shown}\n${formatTime(archived_at)} · ${formatBytes(size)}`}
        onClick={() => navigation.show('archive', { id, title })}
      >
        <span className="hc-ellipsis">{shown}</span>
        <span className="hc-hint hc-ellipsis">
          {day} · {count}
        </span>
      </button>
      <Menu label={trans.__('Actions for %1', shown)}>
        <MenuItem label={trans.__('Restore')} icon="upload" onClick={() => restore(archive)} />
        <MenuItem label={trans.__('Delete…')} icon="delete" danger onClick={() => remove(archive)} />
      </Menu>
    </li>
  );
}
