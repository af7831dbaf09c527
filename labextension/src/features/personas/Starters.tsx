/** Ways to begin, in an empty conversation: the persona's opening line and questions, or some templates. */

import { usePanel, usePerPanel } from '../../state';
import { Button, Chip } from '../../ui';
import { promptsOf, usePersona, usePrompts } from './prompts';
import './personas.css';

const MOST_TEMPLATES = 3;
const MOST_PERSONAS = 4;

export function Starters() {
  const { trans, navigation } = usePanel();
  const { choose, write } = usePerPanel(promptsOf);
  const persona = usePersona();
  const prompts = usePrompts();
  if (persona) {
    return (
      <div className="hc-stack hc-starters">
        {persona.opening && <p className="hc-dim">{persona.opening}</p>}
        {persona.suggestions?.map((question, index) => (
          <Button key={index} className="hc-starter" onClick={() => write(question)}>
            {question}
          </Button>
        ))}
      </div>
    );
  }
  const templates = prompts.filter(({ kind }) => kind === 'template').slice(0, MOST_TEMPLATES);
  const personas = prompts.filter(({ kind }) => kind === 'persona').slice(0, MOST_PERSONAS);
  return (
    <div className="hc-stack hc-starters">
      {templates.map(prompt => (
        <Button key={prompt.id ?? prompt.name} className="hc-starter" icon="edit" onClick={() => choose(prompt)}>
          {prompt.name}
        </Button>
      ))}
      <Button className="hc-starter" icon="book" onClick={() => navigation.show('knowledge')}>
        {trans.__('Ask about your files')}
      </Button>
      <div className="hc-chips" role="group" aria-label={trans.__('Personas')}>
        {personas.map(prompt => (
          <Chip key={prompt.id ?? prompt.name} icon="person" onClick={() => choose(prompt)}>
            {prompt.name}
          </Chip>
        ))}
      </div>
    </div>
  );
}
