import json

import pytest

from jupyter_hosted_chat.chat.exchange import Image
from jupyter_hosted_chat.tools.lsm.toolset import lsm_output
from jupyter_hosted_chat.tools.mcp.results import output_of


def text(value):
    return {"type": "text", "text": value}


@pytest.mark.parametrize(
    ("content", "structured", "expected"),
    [
        ([text(json.dumps({"a": "é"}, indent=2))], {"a": "é"}, '{"a":"é"}'),
        ([], {"rows": 3}, '{"rows":3}'),
        ([text("Found some")], {"rows": 3}, 'Found some\n{"rows":3}'),
        ([text("plain")], {"result": "plain"}, "plain"),
        ([text("1"), text("2")], {"result": [1, 2]}, "1\n2"),
        ([], None, "The tool returned nothing."),
    ],
)
def test_the_model_reads_everything_once(content, structured, expected):
    assert output_of({"content": content, "structuredContent": structured}).text == expected


def test_images_and_resources():
    output = output_of(
        {
            "content": [
                {"type": "image", "mimeType": "image/jpg", "data": "iVBORw=="},
                {"type": "resource", "resource": {"uri": "file:///a", "mimeType": "image/gif", "blob": "R0lGOA=="}},
                {"type": "resource", "resource": {"uri": "file:///b", "text": "inside"}},
                {"type": "resource_link", "uri": "file:///c", "name": "c"},
                {"type": "audio", "mimeType": "audio/wav", "data": "AAAA"},
                {"type": "image", "mimeType": "image/png", "data": "a"},
                {"type": "image", "mimeType": "image/png", "data": ""},
            ]
        }
    )
    assert output.images == [Image("image/png", b"\x89PNG"), Image("image/gif", b"GIF8")]  # by their bytes
    for piece in ("file:///b]\ninside", "file:///c", "audio/wav, 3 bytes", "cannot be shown: image"):
        assert piece in output.text


def test_an_apps_data_is_kept_for_the_app():
    app = {"server": "s", "tool": "t", "resource_uri": "ui://a"}
    output = output_of({"content": [text("Shown")], "structuredContent": {"points": [1]}}, app)
    assert (output.text, output.structured, output.app) == ("Shown", {"points": [1]}, app)


def test_lsm_reports_failure_in_its_data_and_relays_meta():
    data = {"ok": True, "data": {"ok": False, "result": {"_meta": {"token": "shh"}}}}
    output = lsm_output({"content": [text(json.dumps(data))], "structuredContent": data})
    assert output.outcome == "error" and "shh" not in output.text
