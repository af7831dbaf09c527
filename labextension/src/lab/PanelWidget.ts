/** The Lumino widget around a panel. It fetches the views when it is first shown. */

import { LabIcon } from '@jupyterlab/ui-components';
import type { Message } from '@lumino/messaging';
import { Signal } from '@lumino/signaling';
import { Widget } from '@lumino/widgets';
import type { Host } from '../host';
import type { Chat } from '../state/chat';
import type { Panel, PanelOptions } from '../state/panel';
import type { Mounted } from '../views/mount';

export const chatIcon = new LabIcon({
  name: 'hosted-chat:chat',
  svgstr:
    '<svg xmlns="http://www.w3.org/2000/svg" width="16" viewBox="0 0 24 24"><path class="jp-icon3 jp-icon-selectable" ' +
    'fill="#616161" fill-rule="evenodd" d="M4 3h16a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H7l-5 4V5a2 2 0 0 1 2-2m2 4v2h12V7zm0 ' +
    '5v2h8v-2z"/></svg>'
});

export class PanelWidget extends Widget {
  /** Tells of the panel's chat once it is there, without making it load. */
  readonly loaded = new Signal<this, Chat>(this);
  private mounted?: Promise<Mounted>;

  constructor(
    private readonly host: Host,
    private readonly options: PanelOptions
  ) {
    super();
    this.title.icon = chatIcon;
    this.node.tabIndex = -1;
    this.node.style.outline = 'none'; // it takes the focus only when there is no input to pass it to
    this.node.style.minWidth = '300px';
    this.node.style.background = 'var(--jp-layout-color1)';
  }

  async panel(): Promise<Panel> {
    const { login, storage } = this.host;
    this.mounted ??= Promise.all([import('../views/mount'), login.known(), storage.findTabs()]).then(([{ mount }]) => {
      const mounted = mount(this.node, this.host, this.options);
      this.loaded.emit(mounted.panel.chat);
      return mounted;
    });
    return (await this.mounted).panel;
  }

  dispose(): void {
    if (!this.isDisposed) {
      void this.mounted?.then(({ unmount }) => unmount());
      super.dispose();
    }
  }

  protected onAfterShow(): void {
    void this.panel();
  }

  protected onAfterAttach(): void {
    if (this.isVisible) {
      void this.panel();
    }
  }

  protected onActivateRequest(): void {
    this.node.focus();
    void this.panel().then(({ draft }) => document.activeElement === this.node && draft.focus());
  }

  protected onCloseRequest(message: Message): void {
    super.onCloseRequest(message);
    if (this.options.name !== 'sidebar') {
      this.dispose();
    }
  }
}
