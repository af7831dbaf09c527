/** The composer's controls for saying what goes with a message. */
import { usePanel, usePerPanel, useProfile, useStore } from '../../state';
import { Button, Chip, fileName, Menu, MenuDivider, MenuItem, useFileChooser } from '../../ui';
import { materialOf } from './attach';
import { useNotebooks, useOffered } from './hooks';
import type { Material } from './notebooks';
import { NO_NOTEBOOK } from './withheld';

export function NotebookRow() {
  const { trans } = usePanel();
  const { notebooks, path, cell, aim } = useNotebooks();
  const { attach, withheld } = usePerPanel(materialOf);
  const [profile, isOffered] = [useProfile(), useOffered()];
  if (!notebooks || !profile) {
    return null;
  }
  const offered = profile.takes_tools && isOffered;
  const title = path
    ? trans.__('The model may read %1, its variables and other notebooks, and ask to change or run them.', path)
    : trans.__('The model may read notebooks, and ask to make, change or run one.');
  return (
    <div className="hc-chips hc-notebook-row">
      {offered && (
        <Chip
          icon="notebook"
          detail={trans.__('tools')}
          title={title}
          onRemove={() => withheld.add(path ?? NO_NOTEBOOK)}
        >
          {path ? fileName(path) : trans.__('Notebooks')}
        </Chip>
      )}
      {cell > 0 && (
        <Button
          kind="quiet"
          icon="add"
          title={trans.__('Add the active cell or the selection to the message')}
          onClick={() => attach(() => aim().read('cell'))}
        >
          {trans.__('Cell %1', cell)}
        </Button>
      )}
    </div>
  );
}

export function AddMenu() {
  const { trans } = usePanel();
  const { input, choose } = useFileChooser(usePerPanel(materialOf).attachFiles);
  return (
    <>
      <Menu label={trans.__('Add context')} icon="attach">
        <NotebookItems />
        <MenuItem
          label={trans.__('Image or text file…')}
          icon="upload"
          detail={trans.__('8 images of 5 MB')}
          onClick={choose}
        />
      </Menu>
      {input}
    </>
  );
}

function NotebookItems() {
  const { trans, draft } = usePanel();
  const { notebooks, path, cell, aim } = useNotebooks();
  const { attach, withheld } = usePerPanel(materialOf);
  const { items: paths } = useStore(withheld);
  if (!notebooks) {
    return null;
  }
  const key = path ?? NO_NOTEBOOK;
  const add = (material: Material) => () => attach(() => aim().read(material));
  return (
    <>
      {path && (
        <>
          <MenuItem
            label={aim().hasSelection() ? trans.__('Selection') : trans.__('Active cell')}
            icon="code"
            disabled={!cell}
            onClick={add('cell')}
          />
          <MenuItem
            label={trans.__('Its outputs and plots')}
            icon="chart"
            disabled={!aim().hasOutputs()}
            onClick={add('outputs')}
          />
          <MenuItem label={trans.__('Whole notebook')} icon="notebook" onClick={add('notebook')} />
        </>
      )}
      <MenuItem
        label={trans.__('Offer notebook tools')}
        checked={!paths.includes(key)}
        onClick={() => (withheld.has(key) ? withheld.remove(key) : withheld.add(key))}
      />
      <MenuDivider />
      <MenuItem label={trans.__('Variable or file')} icon="at" onClick={() => draft.beginWord('@')} />
    </>
  );
}
