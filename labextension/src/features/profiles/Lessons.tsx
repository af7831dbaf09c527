/** What a profile's endpoint has taught the server by its refusals, and the way to forget it. */

import type { Profile } from '../../client/wire.generated';
import { usePanel, usePerPanel } from '../../state';
import { Button, Notice, Wording } from '../../ui';
import { profilesOf } from './profiles';

export function Lessons({ profile: { id, model, learned } }: { profile: Profile }) {
  const { trans } = usePanel();
  const { forgetLessons } = usePerPanel(profilesOf);
  const forget = (
    <Button title={trans.__('The next request tries all of it again')} onClick={() => forgetLessons(id)}>
      {trans.__('Forget this')}
    </Button>
  );
  return (
    learned.length > 0 && (
      <Notice actions={forget}>
        <strong>{trans.__('Learned from the endpoint')}</strong>
        <ul className="hc-lessons">
          {learned.map((lesson, index) => (
            <li key={index}>
              {lesson.model !== model && `${lesson.model}: `}
              <Wording text={lesson.message} />
            </li>
          ))}
        </ul>
      </Notice>
    )
  );
}
