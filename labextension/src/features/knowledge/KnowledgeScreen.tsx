/** What is attached, how far its indexing is, and the picker for more. */

import type { Knowledge } from '../../client/wire.generated';
import { usePanel, usePerPanel, useSettings } from '../../state';
import { Button, Fold, Icon, IconButton, Screen, Section } from '../../ui';
import { knowledgeOf, useIndexing } from './knowledge';
import { Picker } from './Picker';
import './knowledge.css';

export default function KnowledgeScreen() {
  const { trans, navigation } = usePanel();
  const { knowledge = [] } = useSettings();
  const footer = (
    <Button kind="primary" onClick={() => navigation.back()}>
      {trans.__('Done')}
    </Button>
  );
  // The picker comes first, so that its rows stay under the pointer while the list below grows.
  return (
    <Screen title={trans.__('Knowledge')} footer={footer}>
      <div className="hc-dim">
        {trans.__(
          'Attach text, code, notebooks or PDFs. The passages that best match each message are sent to the model with it.'
        )}
      </div>
      <Picker attached={knowledge} />
      {knowledge.length > 0 && (
        <Section title={trans.__('Attached')}>
          <ul className="hc-entries hc-stack hc-attached">
            {knowledge.map(path => (
              <AttachedPath key={path} path={path} />
            ))}
          </ul>
        </Section>
      )}
    </Screen>
  );
}

function AttachedPath({ path }: { path: string }) {
  const { trans } = usePanel();
  const { data, error } = useIndexing(path);
  const { detach } = usePerPanel(knowledgeOf);
  return (
    <li>
      <div className="hc-row">
        <Icon name={data?.is_folder ? 'folder' : 'file'} />
        <span className="hc-ellipsis hc-spacer" title={path}>
          {path}
        </span>
        <IconButton icon="close" label={trans.__('Remove %1', path)} onClick={() => detach(path)} />
      </div>
      <div className="hc-attached-status">
        {error ? <div className="hc-hint hc-danger">{error}</div> : data && <Progress status={data} />}
      </div>
    </li>
  );
}

function Progress({ status }: { status: Knowledge }) {
  const { is_folder, files, indexed, pending, skipped, skipped_count, shortened, truncated } = status;
  const { trans } = usePanel();
  if (pending) {
    const label = trans.__('Indexing: %1 of %2 done', files - pending, files);
    return (
      <>
        <progress aria-label={label} max={files} value={files > 1 ? files - pending : undefined} />
        <div className="hc-hint">{label}</div>
      </>
    );
  }
  const shortfall = skipped.at(0) ?? shortened.at(0);
  if (!is_folder && shortfall) {
    return <div className="hc-hint hc-danger">{shortfall.message}</div>;
  }
  return (
    <>
      <div className="hc-hint">
        {files || skipped_count
          ? trans._n('%1 file indexed', '%1 files indexed', indexed)
          : trans.__('It holds no text, code, notebook or PDF. Attach a CSV or JSON file by itself.')}
      </div>
      {truncated && (
        <div className="hc-hint hc-danger">
          {trans.__('It is too large, so its deepest files are left out. Attach the folders that matter instead.')}
        </div>
      )}
      {skipped_count > 0 && (
        <Fold icon="warning" summary={trans._n('%1 file skipped', '%1 files skipped', skipped_count)}>
          <Reasons files={skipped} />
          {skipped_count > skipped.length && (
            <div className="hc-hint">{trans.__('%1 more', skipped_count - skipped.length)}</div>
          )}
        </Fold>
      )}
      {shortened.length > 0 && (
        <Fold icon="warning" summary={trans._n('%1 file read in part', '%1 files read in part', shortened.length)}>
          <Reasons files={shortened} />
        </Fold>
      )}
    </>
  );
}

function Reasons({ files }: { files: Knowledge['skipped'] }) {
  return (
    <>
      {files.map(({ path, message }) => (
        <div key={path} className="hc-hint">
          <strong>{path}</strong> {message}
        </div>
      ))}
    </>
  );
}
