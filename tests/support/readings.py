"""The cases of `readings.toml`, and how a page reads in their notation.

`«b …»`, `«i …»` and `«s …»` are bold, italic and struck through. `«math …»` holds the characters of a formula, and
`«Math …»` those of a displayed one. `«tr a ¦ b»` is a table's row, and `↵` a line break. The other names are HTML's.
"""

import tomllib
from pathlib import Path

_CASES = tomllib.loads((Path(__file__).parents[1] / "readings.toml").read_text(encoding="utf-8"))
REPLY = "\n\n---\n\n".join(["The cases", *(case["text"] for case in _CASES["reply"])])
READINGS = [case.get("reads", case["text"]) for case in _CASES["reply"]]
TYPED = [case["text"] for case in _CASES["user"]]

# Takes the element that holds the reply, and gives what follows each of its rules.
READ = r"""root => {
  const names = {STRONG: 'b', EM: 'i', DEL: 's', S: 's', CODE: 'code', A: 'a', UL: 'ul', OL: 'ol', LI: 'li',
                 BLOCKQUOTE: 'quote', P: 'p', H3: 'h', H5: 'h'};
  const tidy = text => text.replace(/ *([↵\0]) */g, '$1').replace(/^[ \0]+|[ \0]+$/g, '');
  const glyphs = node => node.localName === 'math' ? node.textContent : [...node.querySelectorAll('mjx-c')]
    .map(each => String.fromCodePoint(parseInt(each.className.match(/mjx-c(\w+)/)[1], 16))).join('');
  const within = node => [...node.childNodes].map(read).join('');
  function read(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/\s+/g, ' ');
    if (node.matches('.hc-code-bar, .jp-InternalAnchorLink')) return '';
    if (node.matches('math, mjx-container')) {
      const drawn = glyphs(node).normalize('NFKC').replace(/[\s\u2061]/g, '').replaceAll('∥', '‖').replaceAll('*', '∗');
      return `«${node.matches('[display=true], [display=block]') ? 'Math' : 'math'} ${drawn}»`;
    }
    if (node.matches('br, hr')) return node.matches('br') ? '↵' : '\0\f\0';
    if (node.matches('pre')) return `\0«pre ${node.textContent.replace(/\n$/, '')}»\0`;
    if (node.matches('tr')) return `\0«tr ${[...node.cells].map(cell => tidy(within(cell))).join(' ¦ ')}»\0`;
    const name = names[node.tagName], inner = within(node);
    if (!name) return inner;
    if (getComputedStyle(node).display === 'inline') return `«${name} ${inner}»`;
    // Lists differ in whether they wrap their text in paragraphs, and so do displayed formulas.
    const bare = node.matches('li > p') || (name === 'p' && /^«Math [^»]*»$/.test(tidy(inner)));
    return bare ? `\0${inner}\0` : `\0«${name} ${tidy(inner)}»\0`;
  }
  const cases = within(root).split('\f').slice(1).map(tidy);
  return cases.map(each => each.replace(/^«p ([^\0]*)»$/, '$1').replaceAll('\0', ''));
}"""
