/** Chooses the two profiles, and asks them. */

import { type KeyboardEvent, useEffect, useRef } from 'react';
import type { Profile } from '../../client/wire.generated';
import {
  useChat,
  usePanel,
  usePerPanel,
  useProfile,
  useProfiles,
  useRunning,
  useSettings,
  useStore
} from '../../state';
import { Button, NoProfileOption, Notice, ProfileOptions, Select, useUnsaved } from '../../ui';
import { Editing } from '../../views/composer/Composer';
import { arenaOf, type ArenaTurn, isSameModel } from './arena';

export function QuestionBox({ previous }: { previous: ArenaTurn | undefined }) {
  const { trans, draft, navigation, sender, notices } = usePanel();
  const profiles = useProfiles();
  const own = useProfile();
  const { model } = useSettings();
  const running = useRunning();
  const { text, focusRequests } = useStore(draft);
  const [picked = [], setPicked] = useUnsaved<(string | undefined)[]>(`${useChat(state => state.id)}:arena`);
  const input = useRef<HTMLTextAreaElement>(null);
  const arena = usePerPanel(arenaOf);
  useEffect(() => input.current?.focus(), [focusRequests, profiles?.length]);
  if (!profiles) {
    return null;
  }

  /** Undefined if the one that was chosen is gone. */
  function chosen(side: number, offered: Profile[], proposed: string | undefined) {
    const wanted = picked[side] ?? previous?.arena.sides[side].profile_id ?? proposed;
    return offered.find(({ id }) => id === wanted);
  }
  // On the first side, the conversation's profile is asked for the conversation's model.
  const firsts = profiles.map(profile => (profile === own && model ? { ...profile, model } : profile));
  const first = chosen(0, firsts, own?.id);
  const second = chosen(
    1,
    profiles,
    first && profiles.find(one => one.id !== first.id && !isSameModel(one, first))?.id
  );
  const same = first && second && isSameModel(first, second);
  if (profiles.length < 2) {
    const add = <Button onClick={() => navigation.show('profile', { add: true })}>{trans.__('Add a profile')}</Button>;
    return (
      <div className="hc-stack hc-arena-foot">
        <Notice actions={add}>{trans.__('The arena needs two model profiles.')}</Notice>
      </div>
    );
  }

  const ask = () => (first && second && !same ? arena.ask(first.id, second.id) : undefined);

  function keyDown(event: KeyboardEvent) {
    if (event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing) {
      event.preventDefault();
      void (event.repeat || notices.attempt(ask));
    }
  }

  return (
    <div className="hc-stack hc-arena-foot">
      <div className="hc-arena-pair">
        <Select label={trans.__('Model A')} value={first?.id ?? ''} onChange={id => setPicked([id, second?.id])}>
          {!first && <NoProfileOption />}
          <ProfileOptions profiles={firsts} />
        </Select>
        <Select label={trans.__('Model B')} value={second?.id ?? ''} onChange={id => setPicked([first?.id, id])}>
          {!second && <NoProfileOption />}
          <ProfileOptions profiles={profiles} />
        </Select>
      </div>
      {same && (
        <Notice kind="warning">{trans.__('Both sides are the same model. Choose another for one of them.')}</Notice>
      )}
      <Editing />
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
          <Button kind="primary" disabled={!text.trim() || !first || !second || same} onClick={ask}>
            {trans.__('Ask both')}
          </Button>
        )}
      </div>
    </div>
  );
}
