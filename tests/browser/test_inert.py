"""A reply loads nothing where JupyterLab draws it: in a cell's output, and in an exported notebook or Markdown file."""

import random

import pytest
from playwright.sync_api import expect
from support.browser import Lab
from support.jupyter import Chat
from support.notebook import FORMULAS, Notebook

from jupyter_hosted_chat.notebook.markdown import inert, literal

PLAIN = "$\\frac{1}{2}$\n\n```mermaid\nflowchart LR\n  A[Load<br>data] --> B\n  style A fill:#f9f\n```"

# JupyterLab puts a fence's language into an attribute as it is, and so it does what it takes for a formula.
IN_ATTRIBUTES = [
    "[a](a.csv$ATTRIBUTE$)",
    '[a](a.csv "$$ATTRIBUTE$$")',
    r"[a](a.csv\begin{align}ATTRIBUTE\end{align})",
    r"[a](a.csv\\(ATTRIBUTE\\))",
    "```$ATTRIBUTE$\na\n```",
    "```ATTRIBUTE\na\n```",
    "1. ```sh\n   $ATTRIBUTE$\n   ```\n2. > ```\n   > </li><b ATTRIBUTE>",
    "- - ~~~$\n    $ATTRIBUTE\n    a",
]
# The two halves of a link's definition, which swallows the start of a code block between them.
OVER_FENCES = [("[b]: b (", ")"), ('[c]: $c c$\n"', '"'), ("[d]: > (", ")"), ("[e", "]: e"), ("[f", r"\[ ]: f")]


def loaders(url):
    diagrams = [
        f'flowchart LR\n  A@{{ img: "{url}shape" }}',
        f"flowchart LR\n  A[\"<img src='{url}label'>\"]",
        f'sequenceDiagram\n  participant A\n  properties A: {{"icon": "{url}icon"}}',
    ]
    formulas = [
        rf"$\style{{cursor:url({url}style),auto}}{{x}}$",
        rf"$$\bbox[background-image:url({url}bbox)]{{x}}$$",
        rf'$\mmlToken{{mglyph}}[src="{url}glyph",width="1em",height="1em"]{{}}$',
    ]
    misread = [each.replace("ATTRIBUTE", f'" style="background:url({url}attribute)" x="') for each in IN_ATTRIBUTES]
    misread += [f"{start}\n\n```html\n{end}\n<img src={url}tag>\n```" for start, end in OVER_FENCES]
    return "\n\n".join([*(f"```mermaid\n{diagram}\n```" for diagram in diagrams), *formulas, *misread, PLAIN])


@pytest.fixture(scope="module")
def page(browser, home):
    lab = Lab(browser, home, home.user(), viewport={"width": 1280, "height": 2000}).start()
    Notebook.write(home, "cells.ipynb", "")
    yield lab
    lab.close()


def test_a_reply_loads_nothing_in_a_cell_or_an_export(home, page, model):
    lab, user, loaded = page, home.user(), []
    lab.page.route("**/beacon/*", lambda route: (loaded.append(route.request.url), route.fulfill(status=204)))
    reply = loaders(f"{home.url}beacon/")
    user.profile(model)
    model.will(reply)

    def drawn():
        shown = lab.page.locator(f"[id='{lab.page.evaluate('jupyterapp.shell.currentWidget.id')}']")
        expect(shown.locator(".jp-RenderedMermaid img").last).to_be_visible(timeout=60_000)
        expect(shown.locator("mjx-mfrac").first).to_be_visible(timeout=60_000)
        return shown

    lab.command("docmanager:open", path="cells.ipynb")
    notebook = Notebook(lab.page)
    notebook.fill("%load_ext jupyter_hosted_chat", "%%chat\nDraw")
    notebook.run(0)
    notebook.run(1)
    expect(drawn()).to_contain_text(r"$\style{cursor:url(")

    chat = Chat(user, user.ids()[0])
    for kind, name, factory in (("ipynb", "out.ipynb", "Notebook"), ("markdown", "out.md", "Markdown Preview")):
        (home.root / name).write_bytes(user.request("GET", f"{chat.path}/export", format=kind).content)
        lab.command("docmanager:open", path=name, factory=factory)
        lab.page.wait_for_function("name => jupyterapp.shell.currentWidget.context.path === name", arg=name)
        expect(drawn()).to_contain_text("A@{ img:")
    assert loaded == []

    (home.root / "raw.md").write_text(reply)
    with lab.page.expect_request("**/beacon/style", timeout=60_000):
        lab.command("docmanager:open", path="raw.md", factory="Markdown Preview")


def test_mathjax_finds_no_style_in_a_reply_or_a_literal(page):
    page.command("docmanager:open", path="cells.ipynb")
    seeded = random.Random(5)
    texts = ["".join(seeded.choices(FORMULAS, k=seeded.randint(1, 7))) for _ in range(150)]
    texts += [f"${text}$" for text in texts]
    styled = """async ({content: {rendermime}}, texts) => {
      const found = [];
      for (const text of texts) {
        const output = rendermime.createRenderer('text/markdown');
        await output.renderModel(rendermime.createModel({data: {'text/markdown': text}, trusted: true}));
        document.body.append(output.node);
        await rendermime.latexTypesetter.typeset(output.node);
        if (output.node.querySelector('[style*=crosshair]')) found.push(text);
        output.node.remove();
      }
      return found;
    }"""
    panel = Notebook(page.page).panel
    assert panel.evaluate(styled, texts[-30:])
    assert panel.evaluate(styled, [inert(each) for text in texts for each in (text, literal(text))]) == []
