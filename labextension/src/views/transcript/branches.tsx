/** Moving between a message's siblings, and deleting one. */

import type { Message } from '../../client/wire.generated';
import { usePanel, usePerPanel, useRunning } from '../../state';
import { conversationsOf } from '../../state/conversations';
import { DeleteItem, IconButton } from '../../ui';

export function Pager({ message: { id, sibling_ids: siblings } }: { message: Message }) {
  const { trans, chat } = usePanel();
  const running = useRunning();
  const at = siblings.indexOf(id);
  if (siblings.length < 2) {
    return null;
  }
  const step = (by: number, icon: 'left' | 'right', label: string) => (
    <IconButton
      icon={icon}
      label={label}
      disabled={running || !siblings[at + by]}
      onClick={async ({ currentTarget }) => {
        const rows = currentTarget.closest('.hc-rows')!;
        await chat.switchBranch(siblings[at + by]);
        // The sibling is another row, so this button is gone: give the keyboard the one that replaces it.
        requestAnimationFrame(() => {
          const row = `[data-messages~="${CSS.escape(siblings[at + by])}"]`;
          const buttons = [...rows.querySelectorAll<HTMLElement>(`${row} .hc-pager :enabled`)];
          buttons.at(by < 0 ? 0 : -1)?.focus();
        });
      }}
    />
  );
  return (
    <span className="hc-pager">
      {step(-1, 'left', trans.__('Previous version'))}
      {at + 1}/{siblings.length}
      {step(1, 'right', trans.__('Next version'))}
    </span>
  );
}

export function DeleteMessageItem({ message }: { message: Message }) {
  const { removeMessage } = usePerPanel(conversationsOf);
  return <DeleteItem disabled={useRunning()} onClick={() => removeMessage(message.id)} />;
}
