/** Costs in words. An unknown cost is never shown as zero. */

import type { Usage } from '../../client/wire.generated';
import type { Translator } from '../../host';
import { formatCost } from '../../ui';

export type Costed = Pick<Usage, 'cost' | 'unreported'> & { estimated?: boolean };

export function describeCost({ cost, unreported, estimated }: Costed, trans: Translator): string {
  const known = cost === null ? '' : `${estimated ? '~' : ''}${formatCost(cost)}`;
  return [known, unreported && trans.__('+%1 unreported', unreported)].filter(Boolean).join(' ');
}
