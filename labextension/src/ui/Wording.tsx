/** A message in which backticks mark code, as the server's do. It is no Markdown: all else stays as it is. */

import { usePanel } from '../state/hooks';
import { CopyButton } from './buttons';

/** A line for the server's configuration stands apart, to be copied, unless the message has to stay `inline`. */
export function Wording({ text, inline }: { text: string; inline?: boolean }) {
  const { trans } = usePanel();
  return text.split(/(?<!`)`([^`\n]+)`(?!`)/).map((piece, index) => {
    if (index % 2 === 0) {
      return piece;
    }
    return !inline && /^c\.HostedChat\.\w+ = /.test(piece) ? (
      <span key={index} className="hc-card hc-remedy">
        <code>{piece}</code>
        <CopyButton text={piece} label={trans.__('Copy the setting')} />
      </span>
    ) : (
      <code key={index}>{piece}</code>
    );
  });
}
