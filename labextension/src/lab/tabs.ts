/** Main-area tabs, which come back after a reload. */

import type { ILayoutRestorer } from '@jupyterlab/application';
import { WidgetTracker } from '@jupyterlab/apputils';
import type { Tab } from '../host';
import { newId } from '../ids';
import type { Chat } from '../state/chat';
import { OPEN_TAB } from './host';
import type { Lab } from './lab';
import { PanelWidget } from './PanelWidget';

export function addTabs({ app, host, addCommand }: Lab, restorer: ILayoutRestorer | null): void {
  const tracker = new WidgetTracker<PanelWidget>({ namespace: 'hosted-chat-tabs' });
  const tabs = new WeakMap<PanelWidget, Tab>();

  async function create(tab: Tab): Promise<PanelWidget> {
    const { id, conversationId = null, view, args } = tab;
    const widget = new PanelWidget(host, { name: 'tab', id, conversationId, view, args });
    widget.id = `hosted-chat-tab-${newId()}`;
    widget.title.label = tab.title;
    widget.title.closable = true;
    tabs.set(widget, tab);
    widget.loaded.connect((_, chat) => followConversation(widget, chat, tab));
    if (conversationId) {
      nameUntilLoaded(widget, tab, conversationId);
    }
    const [area, options] = placeFor(tab);
    if (area === 'down') {
      widget.node.style.minHeight = 'min(460px, 60vh)'; // it opens as a strip, made for the log console
    }
    app.shell.add(widget, area, options);
    await tracker.add(widget);
    return widget;
  }

  function placeFor(tab: Tab): [string, { mode?: 'split-right' }] {
    // Notebook 7's main area holds one document and no tabs, and its side panel is too narrow for all but a chat.
    if (app.name === 'Jupyter Notebook') {
      return [tab.view ? 'down' : 'right', {}];
    }
    return ['main', tab.split ? { mode: 'split-right' } : {}];
  }

  /** The chat's name comes first, since a narrow tab shows only the start. */
  function name({ title }: PanelWidget, tab: Tab, chatName: string | undefined): void {
    const label = tab.view ? [chatName, tab.title].filter(Boolean).join(' · ') : chatName || host.trans.__('Chat');
    title.label = title.caption = label;
  }

  /** A tab that is restored behind another loads no panel, and the layout holds no title. */
  function nameUntilLoaded(widget: PanelWidget, tab: Tab, conversation_id: string): void {
    const fetchName = () =>
      host.api.call('GET conversations/{conversation_id}', { conversation_id, limit: 1 }).then(
        ({ title }) => tabs.get(widget) === tab && name(widget, tab, title),
        () => undefined
      );
    const stops = [
      host.socket.on('open', fetchName),
      host.socket.on('changed', ({ id }) => id === conversation_id && fetchName())
    ];
    const stop = () => stops.forEach(one => one());
    widget.loaded.connect(stop);
    widget.disposed.connect(stop);
    void fetchName();
  }

  function followConversation(widget: PanelWidget, chat: Chat, tab: Tab): void {
    chat.subscribe(() => {
      const { id, conversation } = chat.state;
      const moved = id !== tabs.get(widget)!.conversationId;
      tabs.set(widget, { ...tab, conversationId: id });
      if (conversation || !id) {
        name(widget, tab, conversation?.title);
      }
      if (moved) {
        void tracker.save(widget);
      }
    });
  }

  addCommand(OPEN_TAB, {
    label: host.trans.__('Open Chat in a Tab'),
    execute: async args => {
      const tab = { id: newId(), title: host.trans.__('Chat'), ...args } as Tab;
      const same = (other: Tab) =>
        other.id === tab.id ||
        (other.view === tab.view && !tab.args && !!tab.conversationId && other.conversationId === tab.conversationId);
      const widget = tracker.find(open => same(tabs.get(open)!)) ?? (await create(tab));
      app.shell.activateById(widget.id);
    }
  });
  const untitled = (tab: Tab) => (tab.view ? tab : { ...tab, title: host.trans.__('Chat') });
  void restorer?.restore(tracker, {
    command: OPEN_TAB,
    args: widget => untitled(tabs.get(widget)!),
    name: widget => tabs.get(widget)!.id
  });
}
