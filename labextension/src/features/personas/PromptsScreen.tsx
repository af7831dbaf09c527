/** The list of personas and templates. */

import { usePanel, usePerPanel } from '../../state';
import { Button, DeleteItem, Menu, MenuItem, Screen, Section, useUnsaved } from '../../ui';
import { PromptForm } from './PromptForm';
import { type Prompt, promptsOf, usePrompts } from './prompts';

export default function PromptsScreen() {
  const { trans } = usePanel();
  const prompts = usePrompts();
  const [form, setForm] = useUnsaved<{ start: Prompt; prompt: Prompt }>('prompt');
  if (form) {
    return (
      <PromptForm {...form} onChange={prompt => setForm({ ...form, prompt })} onClose={() => setForm(undefined)} />
    );
  }
  const edit = (start: Prompt) => setForm({ start, prompt: start });
  const list = (kind: Prompt['kind'], add: string) => (
    <>
      <ul className="hc-entries hc-prompts">
        {prompts
          .filter(prompt => prompt.kind === kind)
          .map(prompt => (
            <PromptRow key={prompt.id ?? prompt.name} prompt={prompt} onEdit={edit} />
          ))}
      </ul>
      <div className="hc-buttons">
        <Button icon="add" onClick={() => edit({ kind, name: '', text: '', opening: '', suggestions: [] })}>
          {add}
        </Button>
      </div>
    </>
  );
  return (
    <Screen title={trans.__('Personas and templates')}>
      <Section title={trans.__('Personas')} hint={trans.__('A role for the assistant, for a whole conversation.')}>
        {list('persona', trans.__('New persona'))}
      </Section>
      <Section title={trans.__('Templates')} hint={trans.__('A message to use again. Type / to pick one.')}>
        {list('template', trans.__('New template'))}
      </Section>
    </Screen>
  );
}

function PromptRow({ prompt, onEdit }: { prompt: Prompt; onEdit(prompt: Prompt): void }) {
  const { trans, notices } = usePanel();
  const { choose, remove } = usePerPanel(promptsOf);
  const { id, name, text } = prompt;
  const copy = () => onEdit({ ...prompt, id: undefined, name: trans.__('%1 (copy)', name) });

  return (
    <li className="hc-entry">
      <button type="button" className="hc-entry-body" onClick={() => notices.attempt(() => choose(prompt))}>
        <span className="hc-row">
          <span className="hc-ellipsis">{name}</span>
          {!id && <span className="hc-badge">{trans.__('Built in')}</span>}
        </span>
        <span className="hc-hint hc-ellipsis">{text}</span>
      </button>
      <Menu label={trans.__('Actions for %1', name)}>
        {id && <MenuItem label={trans.__('Edit')} icon="edit" onClick={() => onEdit(prompt)} />}
        <MenuItem label={trans.__('Edit a copy')} icon="copy" onClick={copy} />
        {id && <DeleteItem onClick={() => remove(id, name)} />}
      </Menu>
    </li>
  );
}
