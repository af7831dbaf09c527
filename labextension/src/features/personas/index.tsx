/** Personal instructions, personas and prompt templates. */

import { lazy } from 'react';
import type { Feature } from '../../feature';
import { usePanel, usePerPanel } from '../../state';
import { Chip, Menu, MenuDivider, MenuItem, screenItem, ScreenItem } from '../../ui';
import { type Prompt, promptsOf, usePersona, usePrompts } from './prompts';
import { Starters } from './Starters';
import { VariablesDialog } from './VariablesDialog';

export const feature: Feature = {
  panelMenu: screenItem('instructions', 'person', trans => trans.__('Personal instructions')),
  empty: Starters,
  composerRow: PersonaChip,
  composerButton: PromptsMenu,
  background: VariablesDialog,
  screens: {
    instructions: lazy(() => import('./InstructionsScreen')),
    prompts: lazy(() => import('./PromptsScreen'))
  },
  complete: (panel, before) => promptsOf(panel).complete(before)
};

function PersonaChip() {
  const persona = usePersona();
  const { dropPersona } = usePerPanel(promptsOf);
  return (
    persona && (
      <div className="hc-chips">
        <Chip icon="person" title={persona.instructions} onRemove={dropPersona}>
          {persona.name}
        </Chip>
      </div>
    )
  );
}

function PromptsMenu() {
  const { trans } = usePanel();
  return (
    <Menu icon="person" label={trans.__('Personas and templates')}>
      <PromptItems />
    </Menu>
  );
}

function PromptItems() {
  const { trans } = usePanel();
  const prompts = usePrompts();
  const { choose, dropPersona } = usePerPanel(promptsOf);
  const active = usePersona()?.name;
  const items = (wanted: Prompt['kind']) =>
    prompts
      .filter(({ kind }) => kind === wanted)
      .map(prompt => {
        const checked = wanted === 'persona' ? prompt.name === active : undefined;
        const pick = () => (checked ? dropPersona() : choose(prompt));
        return <MenuItem key={prompt.id ?? prompt.name} label={prompt.name} checked={checked} onClick={pick} />;
      });
  return (
    <>
      <MenuDivider>{trans.__('Personas')}</MenuDivider>
      {items('persona')}
      <MenuDivider>{trans.__('Templates')}</MenuDivider>
      {items('template')}
      <MenuDivider />
      <ScreenItem label={trans.__('Write your own…')} icon="edit" screen="prompts" />
    </>
  );
}
