/** What outlives a reload: drafts, and which conversation was open. Keys carry the base URL, as Hub users share an origin. */

export class BrowserStorage {
  constructor(private readonly baseUrl: string) {}

  recall(key: string): string | null {
    return localStorage.getItem(this.fullKey(key));
  }

  remember(key: string, value: string | null): void {
    try {
      if (value) {
        localStorage.setItem(this.fullKey(key), value);
      } else {
        localStorage.removeItem(this.fullKey(key));
      }
    } catch {
      // A draft beyond the browser's quota must still be typed and sent.
    }
  }

  private fullKey(key: string): string {
    return `hosted-chat:${this.baseUrl}:${key}`;
  }
}
