/** What every conversation is told about the user, and how to answer them. */

import type { Instructions } from '../../client/wire.generated';
import { usePanel, usePerPanel } from '../../state';
import { bytesIn, FetchError, FormScreen, locale, TextArea, useUnsaved } from '../../ui';
import { promptsOf, useInstructions } from './prompts';

export default function InstructionsScreen() {
  const { trans, navigation } = usePanel();
  const { data, error } = useInstructions();
  const { instruct } = usePerPanel(promptsOf);
  const [edits = {}, setEdits] = useUnsaved<Partial<Instructions>>('instructions');
  const shown = data && { ...data, ...edits };

  const size = shown ? bytesIn(shown.about + shown.style) : 0;
  const excess = size - (shown?.limit ?? 0);

  return (
    <FormScreen
      title={trans.__('Personal instructions')}
      action={trans.__('Save')}
      changed={shown?.about !== data?.about || shown?.style !== data?.style}
      disabled={!shown || excess > 0}
      onSubmit={() => instruct(edits)}
      onClose={() => {
        setEdits(undefined);
        navigation.back();
      }}
    >
      <FetchError error={error} />
      {shown && (
        <>
          <div className="hc-dim">{trans.__('These go with every message, in all your conversations.')}</div>
          <TextArea
            label={trans.__('About me')}
            placeholder={trans.__('I am an epidemiologist. I know R well, and I am new to Python.')}
            rows={6}
            value={shown.about}
            onChange={about => setEdits({ ...edits, about })}
          />
          <TextArea
            label={trans.__('How to answer')}
            placeholder={trans.__('Give the code first, then a short explanation. Use polars.')}
            hint={trans.__(
              '%1 of %2 bytes, for both together.',
              size.toLocaleString(locale()),
              shown.limit.toLocaleString(locale())
            )}
            error={excess > 0 ? trans._n('It is %1 byte too long.', 'It is %1 bytes too long.', excess) : null}
            rows={6}
            value={shown.style}
            onChange={style => setEdits({ ...edits, style })}
          />
        </>
      )}
    </FormScreen>
  );
}
