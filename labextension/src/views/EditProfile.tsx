/** Leads to where a profile that failed is put right. A provided one has no such place: its failure says whom to ask. */

import { usePanel, useProfiles, useSettings } from '../state';
import { Button } from '../ui';

/** It is `named` where it may not be the one that answers. */
export function EditProfile({ id, named }: { id: string; named?: boolean }) {
  const { trans, navigation } = usePanel();
  const profile = useProfiles()?.find(one => one.id === id);
  const summarises = useSettings().summary_profile_id === id;
  if (profile && !profile.provided) {
    return (
      <Button title={profile.name} onClick={() => navigation.show('profiles', { id })}>
        {named ? trans.__('Edit “%1”', profile.name) : trans.__('Edit the profile')}
      </Button>
    );
  }
  return (
    named &&
    summarises && <Button onClick={() => navigation.show('settings')}>{trans.__('Choose a summariser')}</Button>
  );
}
