/** Puts a panel into a DOM node. This is the views' one entrance, for every host. */

import { createRoot } from 'react-dom/client';
import { features } from '../features/index';
import type { Host } from '../host';
import { newId } from '../ids';
import { PanelContext } from '../state';
import { createPanel, type Panel, type PanelOptions } from '../state/panel';
import { PanelView } from './PanelView';

export interface Mounted {
  panel: Panel;
  unmount(): void;
}

export function mount(node: HTMLElement, host: Host, options: PanelOptions = {}): Mounted {
  const panel = createPanel(host, features, options);
  const root = createRoot(node, { identifierPrefix: newId().slice(0, 6) });
  root.render(
    <PanelContext.Provider value={panel}>
      <PanelView />
    </PanelContext.Provider>
  );
  return {
    panel,
    unmount: () => {
      root.unmount();
      panel.chat.close();
      panel.unsent.leave();
    }
  };
}
