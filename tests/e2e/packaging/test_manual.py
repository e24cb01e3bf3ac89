"""The manual's links lead somewhere, and its commands take the options that it gives them."""
import re
import subprocess
from pathlib import Path

import pytest

from server import BIN, PATIENCE

ROOT = Path(__file__).parents[3]
PAGES = [ROOT / "README.md", ROOT / "protocol/README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', page.read_text())
    for path, _, anchor in (link.partition("#") for link in links):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors_of(target)), f"{path}#{anchor}"


def test_every_command_line_has_real_options():
    lines = {line for page in PAGES for line in re.findall(r"\b(ttt-(?:client|server)) ([^`#\n]*)", page.read_text())}
    assert len(lines) > 40
    for program, rest in lines:
        command = re.findall(r"^[a-z][a-z-]*", rest)
        known = "".join(subprocess.run([BIN / program, *words, "--help"], capture_output=True, text=True,
                                       timeout=PATIENCE).stdout for words in ([], command))
        assert [option for option in re.findall(r"--[a-z-]+", rest) if option not in known] == [], (program, rest)
