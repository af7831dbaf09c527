"""How a reply's text is drawn, while it streams and afterwards."""

import json
import re

from playwright.sync_api import expect
from support.model import Gate, Pause, Raw

RICH = """# Totals

Plans cost $5 and $10, or $5-$10, in $HOME/$USER &amp; `$x$`. The mean is $\\bar{x}$ or \\(y_1\\).

$$
a
+ b
$$

| Region | Sum |
|---|--:|
| North<br>East | 12 |

1. See [the manual][manual] and [a file](data/a%20b.txt)

   ```python
   import os  # <kept>
   ```

2. **Done**

[manual]: https://docs.invalid/page
"""


def test_code_tables_maths_and_money(lab, model):
    (lab.server.root / "data").mkdir(exist_ok=True)
    (lab.server.root / "data/a b.txt").write_text("opened from a reply")
    model.will(RICH)
    reply = lab.ask("Show me")
    expect(reply.get_by_role("heading", name="Totals")).to_be_visible()
    expect(reply).to_contain_text("Plans cost $5 and $10, or $5-$10, in $HOME/$USER & $x$.")
    expect(reply.locator("mjx-container")).to_have_count(3)
    expect(reply.get_by_role("cell", name="12")).to_have_css("text-align", "right")
    expect(reply.get_by_role("link", name="the manual")).to_have_attribute("href", "https://docs.invalid/page")
    expect(reply.get_by_text("import", exact=True)).to_have_css("font-weight", "700")
    lab.button("Copy code").click()
    expect(lab.button("Copied")).to_be_visible()
    assert lab.page.evaluate("navigator.clipboard.readText()") == "import os  # <kept>"
    lab.button("a file").click()
    expect(lab.page.locator(".jp-FileEditor")).to_contain_text("opened from a reply")
    lab.command("application:close")


def test_a_stream_in_small_pieces_draws_what_the_whole_text_does(lab, model):
    text = RICH.replace("[the manual][manual]", "it").replace("\n", "\r\n") + "\nThe end"
    pieces = [step for at in range(0, len(text), 5) for step in (text[at : at + 5], Pause(0.03))]
    model.will([*pieces, gate := Gate()], text)
    shape = """body => [...body.querySelectorAll('*:not(span, mjx-container, mjx-container *)')].map(n => n.tagName)
                       .join() + body.textContent"""
    streamed = lab.send("Slowly").locator(".hc-markdown")
    expect(streamed).to_contain_text("The end")
    expect(streamed.locator("mjx-container")).to_have_count(3)
    while_streaming = streamed.evaluate(shape)
    gate.open()
    expect(lab.button("Send")).to_be_visible()
    whole = lab.ask("At once").locator(".hc-markdown")
    expect(whole.locator("mjx-container")).to_have_count(3)
    assert while_streaming == whole.evaluate(shape)


def test_markup_stays_text_and_nothing_is_fetched_until_asked(lab, model):
    url = f"{model.origin}/leak"
    model.pages["/leak"] = Raw("", content_type="image/png")
    markup = [
        f"![chart]({url}?asked)",
        f'<img src="{url}" srcset="{url} 2x" onerror="window.ran = true">',
        f'<svg><image href="{url}"/></svg> <video poster="{url}"></video> <iframe src="{url}"></iframe>',
        f'<style>body {{ background: url({url}) }}</style> <p style="background: url({url})">styled</p>',
        "<script>window.ran = true</script>",
        "[click](javascript:window.ran=true) [too](java&#115;cript:window.ran=true)",
        f"```mermaid\nflowchart\n A@{{ img: {json.dumps(url)} }}\n```",
        rf"$\mmlToken{{mglyph}}[src='{url}']{{}}$ $\style{{cursor: url({url}), auto}}{{x}}$ and $x^2$",
        ">" * 5000 + " deep",
    ]
    model.will("\n\n".join(markup[:-1]), markup[-1])
    reply = lab.ask(markup[1])
    expect(reply.locator("mjx-container")).to_have_count(1)
    expect(reply).to_contain_text("<script>window.ran = true</script>")
    expect(reply.locator(".hc-markdown").locator("img, iframe, video, script, style, image")).to_have_count(0)
    assert reply.locator("a").evaluate_all("links => links.every(link => link.href === link.textContent)")
    expect(lab.ask("Deeper")).to_contain_text("deep")
    lab.button(re.compile("Load image from 127.0.0.1")).click()
    lab.page.wait_for_function("document.querySelector('.hc-markdown img')?.complete")
    assert [request.path for request in model.gets] == ["/leak?asked"]
    assert "referer" not in model.gets[0].headers
    assert lab.page.evaluate("window.ran") is None


def test_streaming_leaves_settled_blocks_the_selection_and_the_reader_alone(lab, model):
    paragraphs = "".join(f"Paragraph **{number}** of many.\n\n" for number in range(80))
    gates = [Gate() for _ in range(3)]
    model.will([paragraphs, "Growing words", gates[0], " and more\n\n" * 30, "middle", gates[1], " end", gates[2]])
    reply = lab.send("Write")
    expect(reply.get_by_text("Growing words")).to_be_in_viewport()
    reply.get_by_text("Growing words").evaluate("""span => {
      getSelection().setBaseAndExtent(span.firstChild, 0, span.firstChild, 7);
      window.touched = 0;
      const observer = new MutationObserver(records => (window.touched += records.length));
      for (const block of [...span.closest('.hc-markdown').querySelectorAll('p')].slice(0, -1)) {
        observer.observe(block, {subtree: true, childList: true, characterData: true});
      }
      window.firstBlock = span.closest('.hc-markdown').querySelector('p');
    }""")
    gates[0].open()
    expect(reply.get_by_text("middle")).to_be_in_viewport()

    scroller = lab.panel.get_by_role("region", name="Messages")
    scroller.hover()
    lab.page.mouse.wheel(0, -50_000)
    expect(lab.questions).to_be_in_viewport()
    gates[1].open()
    expect(reply).to_contain_text("middle end")
    gates[2].open()
    expect(reply).to_have_attribute("data-status", "completed")
    expect(lab.questions).to_be_in_viewport()
    assert lab.page.evaluate("[getSelection().toString(), touched, firstBlock.isConnected]") == ["Growing", 0, True]
    lab.button("Go to the latest message").click()
    expect(reply.get_by_text("middle end")).to_be_in_viewport()


def test_the_first_pixels_of_a_scroll_leave_a_streaming_reply(lab, model):
    gates = [Gate() for _ in range(3)]
    model.will([step for number, gate in enumerate(gates) for step in ("Line\n\n" * 40, f"End {number}\n\n", gate)])
    reply = lab.send("Write")
    scroller = lab.panel.get_by_role("region", name="Messages")
    expect(reply.get_by_text("End 0")).to_be_in_viewport()
    scroller.evaluate("""async node => {
      node.dispatchEvent(new WheelEvent('wheel', {deltaY: -4}));
      node.scrollTop -= 4;
      await new Promise(requestAnimationFrame);
    }""")
    gates[0].open()
    expect(reply).to_contain_text("End 1")
    expect(lab.button("Go to the latest message")).to_be_visible()
    expect(reply.get_by_text("End 0")).to_be_in_viewport()
    scroller.evaluate("node => (node.scrollTop = node.scrollHeight)")
    expect(lab.button("Go to the latest message")).to_have_count(0)
    gates[1].open()
    expect(reply.get_by_text("End 2")).to_be_in_viewport()
    gates[2].open()


def test_long_code_keeps_every_line_once(lab, model):
    code = "\n".join(f"def f{n}(x):\n\n    return x + {n}" for n in range(100))
    model.will(f"```python\n{code}\n```")
    block = lab.ask("Write").locator("pre code")
    expect(block.get_by_text("f99", exact=True)).to_be_visible()
    assert block.text_content() == code
    line = block.evaluate("node => parseFloat(getComputedStyle(node).lineHeight)")
    assert round(block.evaluate("node => node.parentNode.offsetHeight - 8") / line) == 300
