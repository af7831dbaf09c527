/** Why a call that only reads has to ask. */

import type { PrivatePath } from '../../client/wire.generated';
import type { Panel } from '../../state/panel';
import { spellOutHidden } from './Arguments';

export function whyPrivate({ path, target, kind }: PrivatePath, trans: Panel['trans']): string {
  const name = spellOutHidden(target);
  const why =
    kind === 'hidden'
      ? trans.__('“%1” is hidden, so it may hold a password.', name)
      : trans.__('“%1” looks like a key or a password.', name);
  return path === target ? why : `${trans.__('“%1” leads to “%2”.', spellOutHidden(path), name)} ${why}`;
}
