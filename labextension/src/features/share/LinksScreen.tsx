/** All of the user's share links. */

import { usePanel } from '../../state';
import { Notice, Screen } from '../../ui';
import { LinkCard } from './LinkCard';
import { useShares, useSharing } from './shares';

export default function LinksScreen() {
  const { trans } = usePanel();
  const sharing = useSharing();
  const { data, error, refresh } = useShares();
  return (
    <Screen title={trans.__('Share links')} error={error}>
      {sharing === 'off' && <Notice>{trans.__('Sharing is turned off on this server, so no link opens.')}</Notice>}
      {sharing !== 'off' && data?.items.length === 0 && (
        <div className="hc-dim">{trans.__('Nothing is shared. To make a link, choose Share… in a chat’s menu.')}</div>
      )}
      {data?.items.map(link => (
        <LinkCard key={link.id} link={link} onRevoked={refresh} />
      ))}
    </Screen>
  );
}
