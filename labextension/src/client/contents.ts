/** Saves a file through Jupyter's own contents API. */

import { ApiError, type Connection } from './api';

/** Under a name that is free. Resolves with its path. */
export async function saveInJupyter(connection: Connection, folder: string, file: File): Promise<string> {
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? file.name : file.name.replace(/\.\w+$/, suffix => ` ${copy}${suffix}`);
    const path = folder ? `${folder}/${name}` : name;
    const url = `${connection.baseUrl}api/contents/${path.split('/').map(encodeURIComponent).join('/')}`;
    const taken = await connection.fetch(`${url}?content=0`, { cache: 'no-store' });
    if (taken.status === 404) {
      const body = JSON.stringify({ type: 'file', format: 'text', content: await file.text() });
      await insistOnSuccess(await connection.fetch(url, { method: 'PUT', body }));
      return path;
    }
    await insistOnSuccess(taken);
  }
}

async function insistOnSuccess(response: Response): Promise<void> {
  if (!response.ok) {
    const { message = response.statusText } = await response.json().catch(() => ({}));
    throw new ApiError(message, response.status);
  }
}
