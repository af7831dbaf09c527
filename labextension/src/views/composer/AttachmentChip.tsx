/** An attachment's text as a chip, which says when the model does not get all of it. */

import type { ComponentProps } from 'react';
import type { Attached } from '../../client/wire.generated';
import { usePanel } from '../../state';
import { bytesIn, Chip, formatBytes } from '../../ui';

const SHORT = 20; // characters of a label that a narrow panel shows whole
const CUT = '[Not all of this fits in the context window.'; // as the server ends a text that it has cut

type Props = { sent: Attached } & Pick<ComponentProps<typeof Chip>, 'pressed' | 'onClick' | 'onRemove'>;

export function AttachmentChip({ sent: { label, text, omitted }, ...actions }: Props) {
  const { trans } = usePanel();
  const size = formatBytes(bytesIn(text));
  const part = text.endsWith(`${CUT} ${omitted}]`) ? trans.__('cut to %1', size) : trans.__('%1, not whole', size);
  return (
    <Chip
      icon={omitted ? 'warning' : 'attach'}
      detail={omitted ? part : size}
      title={[omitted, (actions.onClick || label.length > SHORT) && label, !actions.onClick && text.slice(0, 600)]
        .filter(Boolean)
        .join('\n\n')}
      {...actions}
    >
      {label}
    </Chip>
  );
}
