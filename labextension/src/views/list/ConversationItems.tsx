/** The menu items that act on a conversation, in the header and in the list. */

import type { Conversation } from '../../client/wire.generated';
import { usePanel, usePerPanel } from '../../state';
import { caseless } from '../../state/caseless';
import type { Settings } from '../../state/chat';
import { conversationsOf } from '../../state/conversations';
import { DeleteItem, MenuItem } from '../../ui';

const LONGEST_TITLE = 500;
const MOST_TAGS = 10;
const LONGEST_TAG = 40;

export function ConversationItems({ conversation }: { conversation: Conversation }) {
  const { trans, dialogs } = usePanel();
  const conversations = usePerPanel(conversationsOf);
  const change = (settings: Settings) => conversations.change(conversation.id, settings);

  function rename() {
    async function save(text: string) {
      const title = text.trim();
      const excess = [...title].length - LONGEST_TITLE;
      if (excess > 0) {
        throw new Error(trans._n('It is %1 character too long.', 'It is %1 characters too long.', excess));
      }
      return title && change({ title });
    }
    const input = { label: trans.__('Title'), value: conversation.title, topic: `${conversation.id}:title`, save };
    return dialogs.put({ title: trans.__('Rename conversation'), action: trans.__('Rename'), input });
  }

  function tag() {
    async function save(text: string) {
      const tags = tagsIn(text);
      if (tags.length > MOST_TAGS || tags.some(name => [...name].length > LONGEST_TAG)) {
        throw new Error(trans.__('Give up to %1 tags of up to %2 characters.', MOST_TAGS, LONGEST_TAG));
      }
      return change({ tags });
    }
    const label = trans.__('Up to ten tags, with commas between them');
    const input = { label, value: conversation.tags.join(', '), topic: `${conversation.id}:tags`, save };
    return dialogs.put({ title: trans.__('Tags'), action: trans.__('Save'), input });
  }

  return (
    <>
      <MenuItem label={trans.__('Rename…')} icon="edit" onClick={rename} />
      <MenuItem
        label={conversation.pinned ? trans.__('Unpin') : trans.__('Pin')}
        icon="pin"
        onClick={() => change({ pinned: !conversation.pinned })}
      />
      <MenuItem label={trans.__('Tags…')} icon="tag" onClick={tag} />
    </>
  );
}

export function DeleteConversationItem({ conversation }: { conversation: Conversation }) {
  const { remove } = usePerPanel(conversationsOf);
  return <DeleteItem onClick={() => remove(conversation)} />;
}

function tagsIn(text: string): string[] {
  const names = text.split(/[,，、;；]/).map(name => name.trim());
  const keys = names.map(caseless);
  return names.filter((name, at) => name && keys.indexOf(keys[at]) === at);
}
