/** The menu items that act on a conversation, in the header and in the list. */

import type { Conversation } from '../../client/wire.generated';
import { usePanel, usePerPanel } from '../../state';
import { caseless } from '../../state/caseless';
import type { Settings } from '../../state/chat';
import { conversationsOf } from '../../state/conversations';
import type { Question } from '../../state/dialogs';
import { DeleteItem, MenuItem } from '../../ui';

const LONGEST_TITLE = 500;
const MOST_TAGS = 10;
const LONGEST_TAG = 40;

type Check = (text: string) => string | false;

export function ConversationItems({ conversation }: { conversation: Conversation }) {
  const { trans, dialogs } = usePanel();
  const conversations = usePerPanel(conversationsOf);
  const change = (settings: Settings) => conversations.change(conversation.id, settings);

  /** Asks again, with what was typed, until it is within the limits or the user gives up. */
  async function ask(question: Question, label: string, value: string, faultOf: Check): Promise<string | null> {
    const text = await dialogs.ask({ ...question, input: { label, value } });
    const body = text !== null && faultOf(text);
    return body ? ask({ ...question, body }, label, text, faultOf) : text;
  }

  async function rename() {
    const question = { title: trans.__('Rename conversation'), action: trans.__('Rename') };
    const title = await ask(question, trans.__('Title'), conversation.title, text => {
      const excess = [...text.trim()].length - LONGEST_TITLE;
      return excess > 0 && trans._n('It is %1 character too long.', 'It is %1 characters too long.', excess);
    });
    if (title?.trim()) {
      await change({ title: title.trim() });
    }
  }

  async function tag() {
    const question = { title: trans.__('Tags'), action: trans.__('Save') };
    const label = trans.__('Up to ten tags, with commas between them');
    const typed = await ask(question, label, conversation.tags.join(', '), text => {
      const tags = tagsIn(text);
      const fits = tags.length <= MOST_TAGS && tags.every(name => [...name].length <= LONGEST_TAG);
      return !fits && trans.__('Give up to %1 tags of up to %2 characters.', MOST_TAGS, LONGEST_TAG);
    });
    if (typed !== null) {
      await change({ tags: tagsIn(typed) });
    }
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
