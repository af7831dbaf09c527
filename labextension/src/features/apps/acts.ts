/**
 * Knows when the user has just done something in an app.
 *
 * The page cannot tell by itself: an app can take the focus, and a click anywhere activates the page. So a script runs
 * in the app's frame before the app does, and reports the browser's own events under a secret that only it holds.
 */

import { newId } from '../../ids';

const CONTROLS = 'button, a[href], [role=button], [role=menuitem], input[type=button], input[type=submit]';
/** After a button, an app may fetch what it wants to say first. */
const AFTER_CONTROL_MS = 5000;
/** Any other click or Enter may have had another aim, so it covers only what the app does at once. */
const AT_ONCE_MS = 500;

export class Acts {
  private readonly secret = newId();
  private freshUntil = 0;
  /** The user has done something in the app, however long ago. */
  any = false;

  get fresh(): boolean {
    return performance.now() < this.freshUntil;
  }

  /** One act is good for one message. */
  spend(): boolean {
    const { fresh } = this;
    this.freshUntil = 0;
    return fresh;
  }

  /** Takes all that comes from the app's frame. */
  hear(data: { act?: unknown; onControl?: unknown } | null): void {
    if (data?.act === this.secret) {
      const lasts = data.onControl ? AFTER_CONTROL_MS : AT_ONCE_MS;
      this.any = true;
      this.freshUntil = Math.max(this.freshUntil, performance.now() + lasts);
    }
  }

  /**
   * Keys count only once the user has entered the frame, by the pointer or by Tab: others were meant for the place that
   * the app took the focus from. The script takes what tells an act before the app can replace it. What is a control is
   * the app's to say anyway; strict mode keeps what it runs for that from seeing its caller.
   */
  watched(html: string): string {
    return `<script>'use strict'; {
      document.currentScript.remove();
      const host = parent, frame = window;
      const getter = (type, name) => Function.call.bind(Object.getOwnPropertyDescriptor(type.prototype, name).get);
      const keyOf = getter(KeyboardEvent, 'key'), isHeld = getter(KeyboardEvent, 'repeat');
      const targetOf = getter(Event, 'target');
      const on = (type, listener) => addEventListener(type, event => event.isTrusted && listener(event), true);
      const onControl = event => !!event.composedPath().some(node => node.matches?.(${JSON.stringify(CONTROLS)}));
      const report = event => host.postMessage({ act: ${JSON.stringify(this.secret)}, onControl: onControl(event) }, '*');
      let entered = false;
      on('pointerdown', () => { entered = true; });
      on('pointerup', event => entered && report(event));
      on('keydown', event => entered && keyOf(event) === 'Enter' && !isHeld(event) && report(event));
      on('keyup', event => entered && keyOf(event) === ' ' && onControl(event) && report(event));
      on('keyup', event => { entered ||= keyOf(event) === 'Tab'; });
      on('blur', event => { entered &&= targetOf(event) !== frame; });
    }</script>${html}`;
  }
}
