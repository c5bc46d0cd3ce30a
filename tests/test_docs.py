"""The examples in the README and the docs run, and their links lead somewhere."""

import doctest
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from tests.cpu_torch import torch_or_skip

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
FENCE = re.compile(r"^( *)```(?P<language>\w*)[^\n]*\n(?P<code>.*?)^\1```", re.M | re.S)

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_examples(page):
    """Run a page's blocks from top to bottom in one namespace, as a reader would."""
    text = page.read_text(encoding="utf-8")
    namespace = {"__name__": "__main__"}
    for block in FENCE.finditer(text):
        code = re.sub(f"(?m)^{block[1]}", "", block["code"])
        line = text.count("\n", 0, block.start("code"))
        if block["language"] == "python":
            # Blank lines in front make a traceback name the line of the page.
            exec(compile("\n" * line + code, page, "exec"), namespace)
        elif block["language"] == "pycon":
            session = doctest.DocTestParser().get_doctest(code, {}, page.name, str(page), line)
            session.globs = namespace
            report = []
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            failed, _ = runner.run(session, out=report.append, clear_globs=False)
            assert not failed, "".join(report)


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    def resolves(link):
        url = urlsplit(link)
        if url.scheme:
            return True
        file = page.parent / unquote(url.path) if url.path else page
        if file.exists() and file.suffix == ".md" and url.fragment:
            return unquote(url.fragment) in anchors(file)
        return file.exists()

    links = re.findall(r"\]\(([^)\s]+)", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [link for link in links if not resolves(link)]


@every_page
def test_examples_run(page, tmp_path, monkeypatch):
    if "import torch" in page.read_text(encoding="utf-8"):
        torch_or_skip()
    monkeypatch.chdir(tmp_path)
    run_examples(page)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_relative_links_resolve(page):
    assert broken_links(page) == []


def test_a_wrong_example_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("```python\nx = 1\n```\n```pycon\n>>> y = x\n```\n```pycon\n>>> y\n2\n```\n")
    with pytest.raises(AssertionError, match=r"Expected:\s+2\s+Got:\s+1"):
        run_examples(page)


def test_a_broken_link_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# The top\n[a](page.md#the-top) [b](#bottom) ![c](gone.png)\n")
    assert broken_links(page) == ["#bottom", "gone.png"]
