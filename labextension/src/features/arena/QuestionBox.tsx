/** Chooses the two profiles, and asks them. */

import { type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { usePanel, usePerPanel, useProfile, useProfiles, useRunning, useStore } from '../../state';
import { Button, Notice, ProfileOptions, Select } from '../../ui';
import { arenaOf, type ArenaTurn } from './arena';

export function QuestionBox({ previous }: { previous: ArenaTurn | undefined }) {
  const { trans, draft, navigation, sender, notices } = usePanel();
  const profiles = useProfiles();
  const own = useProfile();
  const running = useRunning();
  const { text, focusRequests } = useStore(draft);
  const [picked, setPicked] = useState<(string | undefined)[]>([]);
  const input = useRef<HTMLTextAreaElement>(null);
  const arena = usePerPanel(arenaOf);
  useEffect(() => input.current?.focus(), [focusRequests, profiles?.length]);
  if (!profiles) {
    return null;
  }

  const chosen = (side: number) =>
    profiles.find(({ id }) => id === (picked[side] ?? previous?.arena.sides[side].profile_id));
  const first = chosen(0) ?? own ?? profiles[0];
  const second = chosen(1) ?? profiles.find(profile => profile !== first);
  if (!second) {
    const add = <Button onClick={() => navigation.show('profile', { add: true })}>{trans.__('Add a profile')}</Button>;
    return (
      <div className="hc-stack hc-arena-foot">
        <Notice actions={add}>{trans.__('The arena needs two model profiles.')}</Notice>
      </div>
    );
  }

  const ask = () => arena.ask(first.id, second.id);

  function keyDown(event: KeyboardEvent) {
    if (event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing) {
      event.preventDefault();
      void (event.repeat || notices.attempt(ask));
    }
  }

  return (
    <div className="hc-stack hc-arena-foot">
      <div className="hc-arena-pair">
        <Select label={trans.__('Model A')} value={first.id} onChange={id => setPicked([id, second.id])}>
          <ProfileOptions profiles={profiles} />
        </Select>
        <Select label={trans.__('Model B')} value={second.id} onChange={id => setPicked([first.id, id])}>
          <ProfileOptions profiles={profiles} />
        </Select>
      </div>
      <div className="hc-arena-question">
        <textarea
          ref={input}
          className="hc-input"
          aria-label={trans.__('Question for both')}
          placeholder={trans.__('Ask both…')}
          rows={2}
          value={text}
          onChange={event => draft.setText(event.target.value)}
          onKeyDown={keyDown}
        />
        {running ? (
          <Button icon="stop" onClick={() => sender.stop()}>
            {trans.__('Stop')}
          </Button>
        ) : (
          <Button kind="primary" disabled={!text.trim()} onClick={ask}>
            {trans.__('Ask both')}
          </Button>
        )}
      </div>
    </div>
  );
}
