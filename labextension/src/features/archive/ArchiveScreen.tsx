/** One archived conversation, to read only. */

import { useEffect, useState } from 'react';
import type { PlainJson } from '../../host';
import { usePanel, usePerPanel } from '../../state';
import { Button, Screen } from '../../ui';
import { ArchiveContext } from '../../views/transcript/shown';
import { Transcript } from '../../views/transcript/Transcript';
import { type ArchiveName, archivesOf } from './archives';

export default function ArchiveScreen({ args }: { args: PlainJson }) {
  const { trans } = usePanel();
  const { titleOf, newReader, restore, remove } = usePerPanel(archivesOf);
  const archive = args as ArchiveName;
  const [reader] = useState(newReader);
  useEffect(() => {
    void reader.show(archive.id);
    return () => reader.close();
  }, [reader, archive.id]);
  const footer = (
    <>
      <Button kind="primary" onClick={() => restore(archive)}>
        {trans.__('Restore')}
      </Button>
      <Button onClick={() => remove(archive)}>{trans.__('Delete…')}</Button>
      <span className="hc-hint hc-archive-note">{trans.__('Read-only')}</span>
    </>
  );
  return (
    <Screen title={titleOf(archive.title)} footer={footer} layout="flush">
      <ArchiveContext.Provider value={reader}>
        <Transcript />
      </ArchiveContext.Provider>
    </Screen>
  );
}
