/** The ways to the conversation that the notebook's `%%chat` cells write in. */
import { usePanel, usePerPanel } from '../../state';
import { Button, fileName, MenuItem } from '../../ui';
import { notebookActionsOf } from './actions';
import { useFocus, useOwnConversation } from './hooks';

export function OwnConversationButton() {
  const { trans, chat, navigation } = usePanel();
  const { path } = useFocus();
  const own = useOwnConversation(path);
  if (!path || !own || own === chat.id) {
    return null;
  }
  return (
    <Button icon="notebook" className="hc-own-conversation" onClick={() => navigation.open(own)}>
      <span className="hc-ellipsis">{trans.__('Open the chat of %1', fileName(path))}</span>
    </Button>
  );
}

export function OwnConversationItem() {
  const { trans } = usePanel();
  const { path } = useFocus();
  const { openOwnConversation } = usePerPanel(notebookActionsOf);
  return (
    path && (
      <MenuItem label={trans.__("This notebook's chat")} icon="notebook" onClick={() => openOwnConversation(path)} />
    )
  );
}
