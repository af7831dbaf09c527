/** Opens the arena, on a conversation or on a new one. */

import type { Host } from '../../host';
import { newId } from '../../ids';

export function openArena({ openTab, trans }: Pick<Host, 'openTab' | 'trans'>, conversationId: string | null): void {
  openTab?.({ id: newId(), title: trans.__('Arena'), view: 'arena', conversationId });
}
