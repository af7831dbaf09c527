/** Turns an image or a text file into an attachment, within the limits that a message has. */
import type { Attached } from '../../client/wire.generated';
import type { Translator } from '../../host';
import type { Attachment } from '../../state/draft';
import { wholeStart } from './cuts';

export const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];
export const IMAGE_BYTES = 5_000_000;
export const TEXT_BYTES = 3_000_000; // no window takes more

export function textAttachment(label: string, context: Omit<Attached, 'label'>, key = label): Attachment {
  return { key, label, context: { label, ...context } };
}

export function imageAttachment(name: string, data: string, key = name): Attachment {
  return { key, label: name, image: { name, data } };
}

/** `size` is that of the whole file, of which `blob` may be only the start. */
export async function fileAttachment(
  trans: Translator,
  name: string,
  blob: Blob,
  size = blob.size
): Promise<Attachment> {
  if (IMAGE_TYPES.includes(blob.type)) {
    if (size > IMAGE_BYTES) {
      throw new Error(trans.__('%1 is larger than 5 MB. Scale it down, and add it again.', name));
    }
    return imageAttachment(name, await base64(blob));
  }
  const cut = size > TEXT_BYTES;
  const text = new TextDecoder().decode(await blob.slice(0, TEXT_BYTES).arrayBuffer(), { stream: cut });
  if (text.includes('\0')) {
    throw new Error(
      trans.__('%1 is neither text nor a PNG, JPEG, GIF or WebP image. Load it into a variable, and add that.', name)
    );
  }
  if (!cut) {
    return textAttachment(name, { text, keep: 'start' });
  }
  const omitted = `The file has ${(size / 1e6).toFixed(1)} MB, and its end is left out.`;
  return textAttachment(name, { text: `${wholeStart(text)}\n[${omitted}]`, keep: 'start', omitted });
}

function base64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(',')[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
