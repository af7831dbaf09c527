/** A value that views can follow. */

export class Store<State extends object> {
  private readonly listeners = new Set<() => void>();

  constructor(public state: State) {}

  set(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    [...this.listeners].forEach(listener => listener());
  }

  /** Returns the clean-up. */
  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** Resolves once `holds` is true, or the patience has run out. */
  until(holds: () => boolean, patienceMs?: number): Promise<void> {
    return new Promise(resolve => {
      const end = () => {
        stop();
        clearTimeout(timer);
        resolve();
      };
      const stop = this.subscribe(() => holds() && end());
      const timer = patienceMs && setTimeout(end, patienceMs);
      return holds() && end();
    });
  }
}
