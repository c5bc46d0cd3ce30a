"""Browsers other than today's Chromium: Firefox, Safari's limits, and those that are too old."""

import re
import shutil
import subprocess
import sysconfig

import pytest
from playwright.sync_api import expect

from tests import firefox
from tests.chromium import require
from tests.serving import ROOT
from tests.views import TABLE

DENO = [shutil.which("deno", path=sysconfig.get_path("scripts")), "run", "--quiet", "--allow-all"]
TOO_NEW = {
    "light-dark.css": "a { color: light-dark(#fff, #000); }",
    "in-a-variable.css": ":root { --ink: light-dark(#fff, #000); }",
    "function.css": "a { color: color-mix(in srgb, red, blue); }",
    "property.css": "a { text-wrap: balance; }",
    "prefixed.css": "a { backdrop-filter: blur(1px); }",
    "unit.css": "a { height: 2lh; }",
    "selector.css": "a:user-valid { color: red; }",
    "nesting.css": "a { & b { color: red; } }",
    "range.css": "@media (width < 700px) { a { color: red; } }",
    "global.js": "requestIdleCallback(console.log);",
    "static.js": "Object.groupBy([], String);",
    "method.js": "document.body.showPopover();",
    "lookbehind.js": "/(?<=a)b/.test('');",
    "start.js": "try { alert(); } catch {}",
}
# Safari refuses the 101st change within 30 seconds.
SAFARIS_HISTORY = """
    const replace = history.replaceState.bind(history), times = [];
    history.replaceState = (...given) => {
        times.push(performance.now());
        if (times.at(-1) - times.at(-101) < 30_000) reportError(new Error("Too many changes"));
        else replace(...given);
    };
"""


def test_the_main_paths_of_every_page_work_in_firefox(address, tmp_path):
    program, table = require(firefox.find(), firefox.ADVICE), tmp_path / "table.csv"
    table.write_bytes(TABLE)
    script = ROOT / "tests/browser/firefox.js"
    subprocess.run([*DENO, script, program, address, table], check=True, timeout=600)


def test_the_linter_refuses_each_kind_of_feature_that_is_too_new(tmp_path):
    fine = {"fine.css": "a:has(b) { color: rgb(0 0 0); }", "fine.js": "[].findLast(Boolean);"}
    for name, code in (TOO_NEW | fine).items():
        (tmp_path / name).write_text(code)
    linter = [*DENO, ROOT / "tests/oldest_browsers.js", tmp_path]
    ended = subprocess.run(linter, stdout=subprocess.PIPE, text=True)
    assert ended.returncode == 1
    assert set(re.findall(r"([\w-]+\.\w+):1 ", ended.stdout)) == set(TOO_NEW)


@pytest.mark.parametrize("file", ["assets/start.js", "README.md"])
def test_the_stated_browsers_are_those_of_the_linter(file):
    linter = (ROOT / "tests/oldest_browsers.js").read_text("utf-8")
    oldest = dict(re.findall(r'(\w+): "(\d+)[.0]*"', linter))
    stated = "Safari or iOS {safari_ios}, Chrome or Edge {chrome}, Firefox {firefox}"
    assert stated.format(**oldest) in " ".join((ROOT / file).read_text("utf-8").split())


def test_an_old_browser_gets_a_sentence_and_nothing_else(atlas):
    atlas.page.add_init_script("CSS.supports = (_, value) => value !== 'subgrid'")
    atlas.page.goto(atlas.address)
    assert re.fullmatch(r"This browser is too old [^.]+\.", atlas.page.inner_text("body"))
    assert atlas.page.locator("main, [type=module]").count() == 0


def test_the_address_changes_no_faster_than_safari_allows_and_ends_up_right(atlas):
    atlas.page.add_init_script(SAFARIS_HISTORY)
    atlas.open()
    atlas.page.evaluate(
        """async () => {
            const main = document.querySelector("script[type=module]").src;
            const { showAddress } = await import(new URL("address.js", main));
            for (let seed = 1; seed <= 300; seed++) showAddress(`?seed=${seed}`);
        }"""
    )
    expect(atlas.page).to_have_url(f"{atlas.address}?seed=300")
