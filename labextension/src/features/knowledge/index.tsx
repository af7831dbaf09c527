/** Knowledge: files and folders whose best passages go with each message. */

import { lazy, useEffect } from 'react';
import type { Feature } from '../../feature';
import { usePanel, usePerPanel, useSettings } from '../../state';
import { Chip, fileName, screenItem } from '../../ui';
import { knowledgeOf, useIndexing } from './knowledge';

const MOST_CHIPS = 3;

export const feature: Feature = {
  settingsMenu: screenItem('knowledge', 'book', trans => trans.__('Knowledge')),
  composerRow: KnowledgeChips,
  screens: { knowledge: lazy(() => import('./KnowledgeScreen')) }
};

function KnowledgeChips() {
  const { trans, navigation } = usePanel();
  const { knowledge = [] } = useSettings();
  const { followRenames } = usePerPanel(knowledgeOf);
  useEffect(() => (knowledge.length ? followRenames() : undefined), [followRenames, knowledge.length]);
  const more = knowledge.slice(MOST_CHIPS);
  return (
    knowledge.length > 0 && (
      <div className="hc-chips" role="group" aria-label={trans.__('Knowledge')}>
        {knowledge.slice(0, MOST_CHIPS).map(path => (
          <PathChip key={path} path={path} />
        ))}
        {more.length > 0 && (
          <Chip onClick={() => navigation.show('knowledge')}>{trans.__('%1 more', more.length)}</Chip>
        )}
        {more.map(path => (
          <PathChip key={path} path={path} onlyIfUnread />
        ))}
      </div>
    )
  );
}

function PathChip({ path, onlyIfUnread }: { path: string; onlyIfUnread?: boolean }) {
  const { trans, navigation } = usePanel();
  const { data, error } = useIndexing(path);
  const { detach } = usePerPanel(knowledgeOf);
  const useless = error || (data && !data.pending && !data.indexed);
  if (onlyIfUnread && !useless) {
    return null;
  }
  const progress = !!data?.pending && trans.__('indexing %1/%2', data.files - data.pending, data.files);
  const skipped = !!data?.skipped_count && trans.__('%1 skipped', data.skipped_count);
  const partly = data?.truncated || !!data?.shortened.length;
  const detail = progress || (partly ? trans.__('partly read') : skipped);
  const why = data?.is_folder ? undefined : data?.skipped.at(0)?.message;
  return (
    <Chip
      icon={useless || partly ? 'warning' : 'book'}
      title={error ?? why ?? trans.__('Knowledge: %1', path)}
      detail={useless ? trans.__('not read') : detail}
      onClick={() => navigation.show('knowledge')}
      onRemove={() => detach(path)}
    >
      {fileName(path)}
    </Chip>
  );
}
