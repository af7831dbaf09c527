/** An image kept with a message. It is fetched through the API, since an `<img>` could send no token or XSRF header. */

import { useEffect, useState } from 'react';
import type { ImagePart } from '../../client/wire.generated';
import { usePanel } from '../../state';
import { Chip, Dialog } from '../../ui';
import { useShownChat } from './shown';

export function StoredImage({ image: { attachment_id, name } }: { image: ImagePart }) {
  const { trans } = usePanel();
  const shown = useShownChat();
  const [url, setUrl] = useState<string>();
  const [enlarged, setEnlarged] = useState(false);
  useEffect(() => {
    const made = shown.image(attachment_id).then(URL.createObjectURL, () => undefined);
    void made.then(setUrl);
    return () => void made.then(old => old && URL.revokeObjectURL(old));
  }, [shown, attachment_id]);
  const label = name || trans.__('Image');
  if (!url) {
    return <Chip icon="image">{label}</Chip>;
  }
  return (
    <>
      <button type="button" className="hc-thumbnail" title={label} onClick={() => setEnlarged(true)}>
        <img src={url} alt={label} />
      </button>
      {enlarged && (
        <Dialog title={label} onClose={() => setEnlarged(false)}>
          <img className="hc-enlarged" src={url} alt={label} />
        </Dialog>
      )}
    </>
  );
}
