/** The list of profiles, or the one that `args` names: `{id}` opens it, and `{add: true}` begins a new one. */

import { useEffect } from 'react';
import type { Profile } from '../../client/wire.generated';
import type { PlainJson } from '../../host';
import { useCapabilities, usePanel, usePerPanel, useProfileList } from '../../state';
import { Button, DeleteItem, Menu, MenuItem, Notice, Screen } from '../../ui';
import { addressOf } from './presets';
import { ProfileForm } from './ProfileForm';
import { profilesOf } from './profiles';
import { ProvidedProfile } from './ProvidedProfile';
import './profiles.css';

export default function ProfilesScreen({ args }: { args: PlainJson }) {
  const { trans, navigation } = usePanel();
  const { data, error, refresh } = useProfileList();
  // Another user's turn may have taught a provided profile something, of which this user got no notice.
  useEffect(() => void refresh(), [refresh]);
  const mayAdd = useCapabilities()?.allow_personal_profiles !== false;
  const chosen = data?.items.find(({ id }) => id === args.id);
  if (chosen) {
    return chosen.provided ? <ProvidedProfile profile={chosen} /> : <ProfileForm saved={chosen} />;
  }
  if (args.add && mayAdd) {
    return <ProfileForm />;
  }
  return (
    <Screen title={trans.__('Model profiles')} error={error}>
      {!!data?.items.length && (
        <ul className="hc-entries">
          {data.items.map(profile => (
            <ProfileRow key={profile.id} profile={profile} />
          ))}
        </ul>
      )}
      {mayAdd && data?.items.length === 0 && (
        <div className="hc-dim">{trans.__('A profile says which model to talk to, where, and with which key.')}</div>
      )}
      {mayAdd ? (
        <div className="hc-buttons">
          <Button icon="add" onClick={() => navigation.show('profile', { add: true })}>
            {trans.__('Add a profile')}
          </Button>
        </div>
      ) : (
        <Notice>{trans.__('On this server, the administrator provides the profiles. You cannot add your own.')}</Notice>
      )}
    </Screen>
  );
}

function ProfileRow({ profile }: { profile: Profile }) {
  const { trans, navigation } = usePanel();
  const { makeDefault, remove } = usePerPanel(profilesOf);
  const { id, name, provided } = profile;
  const open = () => navigation.show('profile', { id });

  return (
    <li className="hc-entry">
      <button type="button" className="hc-entry-body" onClick={open}>
        <span className="hc-row">
          <span className="hc-ellipsis">{name}</span>
          {profile.is_default && <span className="hc-badge">{trans.__('Default')}</span>}
          {provided && <span className="hc-badge">{trans.__('Provided')}</span>}
        </span>
        <span className="hc-hint hc-ellipsis">
          {profile.model} · {addressOf(profile.base_url)?.host}
        </span>
        {profile.learned.length > 0 && (
          <span className="hc-hint">
            {trans._n(
              '%1 thing learned from the endpoint',
              '%1 things learned from the endpoint',
              profile.learned.length
            )}
          </span>
        )}
        {profile.key_problem && <span className="hc-hint hc-danger">{trans.__('Its key cannot be read.')}</span>}
      </button>
      <Menu label={trans.__('Actions for %1', name)}>
        <MenuItem
          label={provided ? trans.__('View') : trans.__('Edit')}
          icon={provided ? 'eye' : 'edit'}
          onClick={open}
        />
        {!profile.is_default && (
          <MenuItem label={trans.__('Make default')} icon="check" onClick={() => makeDefault(id)} />
        )}
        {!provided && <DeleteItem onClick={() => remove(profile)} />}
      </Menu>
    </li>
  );
}
