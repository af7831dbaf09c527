/** Gives a message's attachments labels by which the user and the model can tell them apart. */
import type { Translator } from '../../host';
import type { Attachment } from '../../state/draft';

/**
 * Both lists as one, in order; an attachment whose label stays is the same object. Each names its notebook if there
 * are `several` that it could come from, and a label that is still taken gets a number.
 */
export function toldApart(trans: Translator, present: Attachment[], added: Attachment[], several: boolean) {
  const all = [...present.filter(one => !added.some(({ key }) => key === one.key)), ...added];
  const mixed = several || new Set(all.flatMap(one => one.notebook ?? [])).size > 1;
  const taken = new Set<string>();
  return all.map(one => {
    const unplaced = mixed && one.notebook && !one.label.includes(one.notebook);
    const name = unplaced ? trans.__('%1 in %2', one.label, one.notebook) : one.label;
    let label = name;
    for (let number = 2; taken.has(label); number++) {
      label = `${name} (${number})`;
    }
    taken.add(label);
    const { context, image } = one;
    return label === one.label
      ? one
      : { ...one, label, context: context && { ...context, label }, image: image && { ...image, name: label } };
  });
}
