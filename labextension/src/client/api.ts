/** Requests to the HTTP API, each typed by its route. */

import type { Routes } from './wire.generated';

/** A method and a path, such as `GET turns/{turn_id}`. */
export type Route = keyof Routes;
/** What fills the route's path and its query, and its `body`. */
export type Params<R extends Route> = Routes[R]['params'];
export type Answer<R extends Route> = Routes[R]['answer'];
/** The parameters may be left out if none is required. */
export type Given<R extends Route> = Record<string, never> extends Params<R> ? [Params<R>?] : [Params<R>];
export type RouteGiving<Shape> = { [R in Route]: Answer<R> extends Shape ? R : never }[Route];
export type JsonRoute = Exclude<Route, RouteGiving<Response>>;

/** How a host reaches its Jupyter server, login and XSRF included. */
export interface Connection {
  /** Jupyter's base URL, ending in a slash. */
  baseUrl: string;
  fetch(url: string, init: RequestInit): Promise<Response>;
  openSocket(): WebSocket;
}

/** A refusal. Status 0 means that no answer came, so the request may or may not have arrived. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
    /** The profile that failed, if one did. */
    readonly profileId?: string
  ) {
    super(message);
  }
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof ApiError ? error.status : undefined;
}

/** Whether the same request may succeed later. */
export function isPassing(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 0 || error.status >= 500);
}

export class Api {
  constructor(
    readonly connection: Connection,
    private readonly unreachable: string
  ) {}

  async call<R extends JsonRoute>(route: R, ...[params]: Given<R>): Promise<Answer<R>> {
    const response = await this.send(route, params ?? {}, 'no-cache');
    const cutOff = () => Promise.reject(new ApiError(this.unreachable, 0));
    return response.status === 204 ? undefined : response.json().catch(cutOff);
  }

  download<R extends RouteGiving<Response>>(route: R, params: Params<R>, cache: RequestCache = 'default') {
    return this.send(route, params, cache);
  }

  /** The whole address of a path below Jupyter's base URL. Only the browser knows the server's public name. */
  address(path: string): string {
    return new URL(path, new URL(this.connection.baseUrl, location.href)).href;
  }

  private async send(route: Route, { body, ...fields }: Record<string, unknown>, cache: RequestCache) {
    const [method, pattern] = route.split(' ');
    const path = pattern.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(fields[name])));
    const query = Object.entries(fields)
      .filter(([name, value]) => !pattern.includes(`{${name}}`) && (value ?? '') !== '')
      .map(([name, value]) => [name, String(value)]);
    const url = `${this.connection.baseUrl}hosted-chat/api/${path}${query.length ? '?' : ''}${new URLSearchParams(query)}`;
    const content =
      body === undefined || body instanceof Blob
        ? { body }
        : { body: JSON.stringify(body), headers: { 'Content-Type': 'application/json' } };
    const response = await this.connection.fetch(url, { method, cache, ...content }).catch(() => {
      throw new ApiError(this.unreachable, 0);
    });
    if (!response.ok) {
      const { message, profile_id } = await response.json().catch(() => ({}));
      throw new ApiError(message || `${response.status} ${response.statusText}`, response.status, profile_id);
    }
    return response;
  }
}
