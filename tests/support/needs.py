"""A pytest plugin: plain `pytest` leaves out the tests that need more than Python's packages, and says so.

Whatever starts another program or downloads something calls `needs` first, so a test carries no mark of its own.
The test ends at that call, so it comes before anything that changes a shared server.
When any path is named, as in `pytest tests`, nothing is left out and a missing program is a failure.
"""

from collections import Counter

import pytest

_LEFT_OUT = "left out: needs "
_quick = False


def needs(what):
    if _quick:
        pytest.skip(_LEFT_OUT + what)


def pytest_configure(config):
    global _quick
    _quick = config.args_source is not pytest.Config.ArgsSource.ARGS


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter):
    yield
    reasons = (report.longrepr[2].partition(_LEFT_OUT)[2] for report in terminalreporter.stats.get("skipped", []))
    if left_out := Counter(filter(None, reasons)):
        terminalreporter.section(f"{left_out.total()} tests were left out")
        for what, count in left_out.most_common():
            terminalreporter.line(f"{count:4} for {what}")
        terminalreporter.line("./scripts/test installs what they need and runs everything.")
        terminalreporter.line("A named path runs whole: uv run pytest tests/browser")
