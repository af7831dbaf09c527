/** The bar above the chat: the way to the list, the title, and the menus. */

import { newId } from '../ids';
import { useConversation, usePanel } from '../state';
import { IconButton, Menu, MenuDivider, MenuItem, Slot } from '../ui';
import { ConversationItems, DeleteConversationItem } from './list/ConversationItems';

export function Header() {
  const { trans, chat, navigation, openTab } = usePanel();
  const conversation = useConversation();
  const title = conversation?.title || trans.__('New chat');
  return (
    <div className="hc-header">
      <IconButton icon="list" label={trans.__('Conversations')} onClick={() => navigation.show('list')} />
      <h2 className="hc-ellipsis" title={title}>
        {title}
      </h2>
      <Slot name="panelToolbar" />
      <NewChatButton />
      <Menu label={trans.__('Chat menu')}>
        {conversation && <ConversationItems conversation={conversation} />}
        {conversation && <Slot name="conversationMenu" conversation={conversation} />}
        {openTab && (
          <MenuItem
            label={trans.__('Open in a tab')}
            icon="external"
            onClick={() => openTab({ id: newId(), title, conversationId: chat.id })}
          />
        )}
        {conversation && <DeleteConversationItem conversation={conversation} />}
        <MenuDivider />
        <Slot name="settingsMenu" />
        <MenuDivider />
        <Slot name="panelMenu" />
      </Menu>
    </div>
  );
}

export function NewChatButton() {
  const { trans, draft, navigation } = usePanel();
  const begin = () => navigation.open(null).then(() => draft.focus());
  return <IconButton icon="add" label={trans.__('New chat')} onClick={begin} />;
}
