/**
 * Knows when the user has just done something in an app.
 *
 * The page cannot tell by itself: an app can take the focus, and a click anywhere activates the page. So a script runs
 * in the app's frame before the app does, and reports the browser's own events under a secret that only it holds.
 */

import { newId } from '../../ids';

/** An app may fetch what it wants to say first. */
const FRESH_MS = 5000;

export class Acts {
  private readonly secret = newId();
  private last = -Infinity;

  get fresh(): boolean {
    return performance.now() - this.last < FRESH_MS;
  }

  /** One act is good for one message. */
  spend(): boolean {
    const { fresh } = this;
    this.last = -Infinity;
    return fresh;
  }

  /** Takes all that comes from the app's frame. */
  hear(data: { act?: unknown } | null): void {
    if (data?.act === this.secret) {
      this.last = performance.now();
    }
  }

  /**
   * Keys count only once the user has entered the frame, by the pointer or by Tab: others were meant for the place that
   * the app took the focus from. The script takes all that it needs before the app can replace it.
   */
  watched(html: string): string {
    return `<script>{
      document.currentScript.remove();
      const host = parent, frame = window, report = () => host.postMessage({ act: ${JSON.stringify(this.secret)} }, '*');
      const getter = (type, name) => Function.call.bind(Object.getOwnPropertyDescriptor(type.prototype, name).get);
      const keyOf = getter(KeyboardEvent, 'key'), targetOf = getter(Event, 'target');
      const on = (type, listener) => addEventListener(type, event => event.isTrusted && listener(event), true);
      let entered = false;
      on('pointerdown', () => { entered = true; report(); });
      on('keyup', event => { entered ||= keyOf(event) === 'Tab'; });
      on('keydown', event => entered && (keyOf(event) === 'Enter' || keyOf(event) === ' ') && report());
      on('blur', event => { entered &&= targetOf(event) !== frame; });
    }</script>${html}`;
  }
}
