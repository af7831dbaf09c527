/** Chooses what answers next: a profile, or another model of the same endpoint. */

import { useState } from 'react';
import type { Profile } from '../../client/wire.generated';
import { useChat, useModels, usePanel, useProfile, useProfiles, useRunning, useSettings } from '../../state';
import {
  Awaited,
  Dialog,
  formatCount,
  Icon,
  Menu,
  MenuDivider,
  MenuItem,
  ProfileItem,
  ScreenItem,
  TextField
} from '../../ui';

const MOST_LISTED = 200;

export function ModelPicker() {
  const { trans, chat } = usePanel();
  const profiles = useProfiles();
  const profile = useProfile();
  const { model } = useSettings();
  const running = useRunning();
  const loading = useChat(state => !!state.id && !state.conversation);
  const [browsing, setBrowsing] = useState(false);
  if (!profiles || loading) {
    return null;
  }
  const name = profile ? (model ?? profile.name) : trans.__('Choose a profile');
  const face = (
    <>
      <span className="hc-ellipsis">{name}</span>
      <Icon name="down" />
    </>
  );
  return (
    <>
      <Menu label={trans.__('Model: %1', name)} face={face} className="hc-model-picker" disabled={running}>
        {profiles.map(one => (
          <ProfileItem
            key={one.id}
            checked={one.id === profile?.id && !model}
            profile={one}
            onClick={() => chat.update({ profile_id: one.id, model: null })}
          />
        ))}
        <MenuDivider />
        {profile && (
          <MenuItem label={trans.__('Other models…')} icon="search" detail={model} onClick={() => setBrowsing(true)} />
        )}
        <ScreenItem label={trans.__('Manage profiles…')} icon="key" screen="profiles" />
      </Menu>
      {browsing && profile && <OtherModels profile={profile} onClose={() => setBrowsing(false)} />}
    </>
  );
}

function OtherModels({ profile, onClose }: { profile: Profile; onClose(): void }) {
  const { trans, chat, notices } = usePanel();
  const [text, setText] = useState('');
  const { data, error } = useModels(profile.id);

  function choose(model: string) {
    onClose();
    const name = model === profile.model ? null : model;
    void notices.attempt(() => chat.update({ profile_id: profile.id, model: name }));
  }

  const typed = text.trim();
  return (
    <Dialog
      title={trans.__('Models of %1', profile.name)}
      action={trans.__('Use this name')}
      disabled={!typed}
      onSubmit={() => choose(typed)}
      onClose={onClose}
    >
      <TextField label={trans.__('Filter, or type any model’s name')} value={text} onChange={setText} />
      <div className="hc-models">
        <Awaited data={data} error={error} />
        {data?.items
          .filter(({ id }) => id.toLowerCase().includes(typed.toLowerCase()))
          .slice(0, MOST_LISTED)
          .map(({ id, context_window }) => (
            <button key={id} type="button" className="hc-row hc-menu-item" onClick={() => choose(id)}>
              <span className="hc-ellipsis">{id}</span>
              {context_window && <span className="hc-hint hc-menu-detail">{formatCount(context_window)}</span>}
            </button>
          ))}
      </div>
    </Dialog>
  );
}
