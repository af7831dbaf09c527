/** A profile from the server's configuration, which can be read and tested but not changed. */

import { useState } from 'react';
import type { Profile, Trial } from '../../client/wire.generated';
import { usePanel, usePerPanel } from '../../state';
import { Button, Notice, Screen } from '../../ui';
import { Lessons } from './Lessons';
import { TrialNotice } from './ProfileForm';
import { profilesOf } from './profiles';

export function ProvidedProfile({ profile }: { profile: Profile }) {
  const { trans } = usePanel();
  const [trial, setTrial] = useState<Trial | 'testing' | null>(null);
  const profiles = usePerPanel(profilesOf);
  const yesOrNo = (on: boolean) => (on ? trans.__('Yes') : trans.__('No'));
  const facts = [
    [trans.__('Base URL'), profile.base_url],
    [trans.__('Model'), profile.model],
    [trans.__('Context window'), profile.context_window.toLocaleString()],
    [trans.__('Takes tools'), yesOrNo(profile.takes_tools)],
    [trans.__('Takes images'), yesOrNo(profile.takes_images)]
  ];

  async function test() {
    setTrial('testing');
    setTrial(await profiles.test({ id: profile.id }));
  }

  const footer = (
    <>
      <TrialNotice trial={trial} />
      <Button onClick={test}>{trans.__('Test')}</Button>
    </>
  );
  return (
    <Screen title={profile.name} footer={footer}>
      <Notice>{trans.__('This server provides the profile to everyone. Only its administrator can change it.')}</Notice>
      {profile.key_problem && <Notice kind="error">{profile.key_problem}</Notice>}
      <Lessons profile={profile} />
      <dl className="hc-stack hc-profile-facts">
        {facts.map(([label, value]) => (
          <div key={label}>
            <dt className="hc-strong">{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Screen>
  );
}
