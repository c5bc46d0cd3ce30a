"""A teacher's own lessons, sound and faulty."""

import base64
import html
import re
import unicodedata
from urllib.error import HTTPError
from urllib.parse import quote
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from layouts.engine.view import View
from layouts.export.saved_page import saved_page
from layouts.pages import lessons, site
from layouts.pages.lessons.latex import mathml
from layouts.pages.lessons.prose import prose
from objectives.errors import InputError
from tests.lessons.lesson_files import EXAMPLE, TOOLS, read, view_of, written
from tests.serving import fetch, gunicorn
from tests.views import after, edited, text

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"/>'


def test_every_lesson_that_ships_is_sound_and_keeps_its_address():
    tracks = {}
    for lesson in site.LESSONS:
        tracks.setdefault(lesson.track, []).append(lesson.name)
    assert len(site.LESSONS) == len(list(lessons.OWN.glob("*.md")))
    assert [(track, " ".join(names)) for track, names in tracks.items()] == [
        ("Today's notation", "one-neuron likelihood softmax calibration"),
        (
            "The paper",
            "hit-and-miss noise flat-corner outliers saturation letting-go imbalance "
            "probabilities noise-models bands-and-penalties misprints",
        ),
    ]


@pytest.mark.parametrize(("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig")])
def test_the_manuals_example_asks_and_answers(tmp_path, newline, encoding):
    source = EXAMPLE.replace("Huber's", "<b>Huber's").replace("\n", newline)
    [page] = read(tmp_path, source, encoding)
    view = View.opened(page, "")
    assert (page.path, view.link.query) == ("lessons/my-lesson", "")
    assert "&lt;b&gt;Huber" in text(view, "story")
    assert text(view, "answer") == ""
    view = after(view, answer="2", _revealed="on", delta="0.5")
    assert view.link.query == "delta=0.5"
    assert re.search(r"You were right.*21\.5%", text(view, "answer"), re.S)
    view = after(view, part="2", answer="0,69", _revealed="on")
    assert view.link.query == "part=2"
    assert re.search(r"You were right.*0\.693", text(view, "answer"), re.S)


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("summary:", "sumary:", "“sumary” is not one of"),
        ("view: /?objective=huber", "view: /?objective=hubert", "hubert"),
        ("view: /?", "view: /nowhere?", "no page “nowhere”"),
        ("plots: contour", "plots: contours", "“contours” is not one of contour, field"),
        ("controls: delta", "controls: beta", "“beta” is not one of"),
        ("controls: delta", "controls: objective=mse|msf", "the options of objective are"),
        ("{{share /}}", "{{shares /}}", "“shares” is not one of"),
        ("{{share /}}", "{{share}}", "{{measure link}}"),
        ("{{share /}}", "{{gap /}}", "needs a link to /fit"),
        ("## Try it", "## Predict", "in that order"),
        ("$\\delta$", "$\\left( x$", "the formula “\\left( x” cannot be read"),
        ("± 0.01", "± a bit", "“a bit” is not a number"),
        ("readouts: probe-A", "readouts: probe-C", "“probe-C” is not one of"),
    ],
)
def test_a_fault_is_reported_by_file_and_line(tmp_path, caplog, right, wrong, complaint):
    line = EXAMPLE[: EXAMPLE.index(right)].count("\n") + 1
    assert read(tmp_path, EXAMPLE.replace(right, wrong)) == []
    assert f"20 My Lesson.md, line {line}: " in caplog.text
    assert complaint in caplog.text


@pytest.mark.parametrize(
    ("view", "plots", "readouts", "controls"),
    [
        (
            "/?descent=on&shade=on&objective=formula",
            "contour field",
            "introduction contour-caption field-caption share outcome remark probe-A probe-B",
            "objective formula a class levels shade field 3d a1 a2 b1 b2 probes descent start1 "
            "start2 rate optimiser equalised decay step place",
        ),
        (
            "/compare?panels=mse,formula",
            "signals optima panel-1 panel-2",
            "legend table heading-1 outcome-1 typeset-2",
            "panels 2.formula 2.a start1 start2 rate optimiser equalised decay step",
        ),
        (
            "/train?panels=mse,formula&epochs=2",
            "training test saturated recall other mean decisions-1 outputs-1 outputs-2",
            "summary shortened reading legend classes preview recalls repeats table outcome-1",
            "panels 2.formula 2.a data size share flipped optimiser hidden layers scale rate "
            "epochs seed equalised weight epoch class",
        ),
        (
            "/fit?hidden=2",
            "curve noise",
            "introduction curve-caption noise-caption legend terms table",
            "data seed noise spread added removed error decay sparsity smoothness hidden layers",
        ),
    ],
)
def test_every_part_that_format_1_could_name_still_shows(tmp_path, view, plots, readouts, controls):
    """These are the names that the pages had at commit 546db99."""
    header = f"view: {view}\nplots: {plots}\nreadouts: {readouts}\ncontrols: {controls}"
    page = site.html(view_of(tmp_path, written(header)))
    assert re.findall('data-plot="(.+?)"', page)[: len(plots.split())] == plots.split()
    for name in {*readouts.split()} & {"legend", "recalls", "summary", "terms", "share", "classes"}:
        assert re.search(f'data-text="{name}">(?!</div>)', page)
    by_button = {"panels": "add", "added": "place-pin", "removed": "place-pin"}
    for key in controls.split():
        assert f'name="{by_button.get(key, key)}"' in page


@pytest.mark.parametrize(
    ("latex", "rows"),
    [
        (r"\begin{cases} a & x < 1 \\ b & \text{else} \end{cases}", 2),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \\ 5 & 6 \end{pmatrix}", 3),
        (r"\begin{aligned} a &= \frac{{b}}{2} \\ &= c \end{aligned}", 2),
        (r"\begin{gathered} a \\ b \end{gathered}", 2),
        (r"\begin{split} a &= b \\ &= c \end{split}", 2),
        (r"\begin{array}{cc} a & b \\ c & d \end{array}", 2),
    ],
)
@pytest.mark.parametrize(
    "form",
    [
        "So ${}$ holds.",
        "So $$ {} $$ holds.",
        "So\n$$\n{}\n$$\nholds.",
        "So $$\n{}\n$$\nholds.",
        "$${}$$ holds.\n\n$$a$$",
    ],
)
def test_an_environment_is_set_in_rows_wherever_it_stands(tmp_path, latex, rows, form):
    story = text(view_of(tmp_path, written(story=form.format(latex))), "story")
    assert story.count("<mtr>") == rows
    assert not re.search(r"[$\\]|&amp;", story)


def test_an_amsmath_environment_needs_no_dollars():
    assert prose("So\n\\begin{align}\na &= b \\\\\n&= c\n\\end{align}").count("<mtr>") == 2


@pytest.mark.parametrize(
    ("latex", "words"),
    [
        (r"\text{x<1 \& <b>}", "x<1 & <b>"),
        (r"\mathbf{Wx} + \mathbf b + \mathbf{1}", "𝐖𝐱+𝐛+𝟏"),
        (r"\boldsymbol{\theta} \mathbb{RE} \mathcal{LN}", "𝜽ℝ𝔼ℒ𝒩"),
        (r"a < b > c", "a<b>c"),
    ],
)
def test_a_formula_shows_its_own_letters(latex, words):
    shown = "".join(ElementTree.fromstring(mathml(latex, display=False)).itertext())
    assert shown.replace("\xa0", " ") == words


PIECES = (
    r"\frac \text \left \right ( { } ^ _ & \\ < \begin{cases} \end{cases} \href \sqrt [ x \color"
)


@settings(max_examples=400, derandomize=True, database=None)
@given(
    st.lists(st.sampled_from([*PIECES.split(), '"', "{<img>}", r"\hspace", r"\big"]), max_size=7)
)
def test_any_latex_is_refused_or_becomes_mathml_alone(pieces):
    try:
        markup = mathml(" ".join(pieces), display=True)
    except InputError:
        return
    for element in ElementTree.fromstring(f"<m>{markup}</m>").iter():
        assert element.tag.startswith("m")
        assert "href" not in element.attrib


def test_code_is_never_taken_for_a_heading_an_option_or_a_number(tmp_path):
    code = '```python\n# Answer\n- [ ] x\nprint(f"{{a}}")\n```'
    view = view_of(tmp_path, written(question=f"{code}\n\n- [ ] One.\n- [x] Two."))
    assert 'print(f"{{a}}")' in html.unescape(text(view, "question"))
    assert site.html(view).count('name="_guess"') == 2


@pytest.mark.parametrize("heading", ["### Try it:", "## **Try it**", "## Try it.\t"])
def test_a_heading_may_have_punctuation(tmp_path, heading):
    view = view_of(tmp_path, written().replace("## Try it", heading))
    assert "Look." in text(view, "task")
    assert "Look." not in text(view, "question")


def test_the_first_step_may_have_lines_of_its_own(tmp_path):
    view = view_of(tmp_path, written(question="veil: on\n\nHow much?\n\n= 1 ± 0"))
    assert view.scene.plots == {}
    assert "veil" not in text(view, "question")
    view = view_of(tmp_path, written(question="View: is it flat?\n\n= 1 ± 0"))
    assert "View: is it flat?" in text(view, "question")


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        (written("summary: A quiz."), "line 10: the header has no “view:”"),
        (written("summary: A quiz.", question="= 1 ± 0"), "line 8: the header has no “view:”"),
        (written(story="So\n" r"\(-\log p\)"), r"line 7: “\log” is shown as text"),
        (written(story=r"\[ \frac{a}{b} \]"), r"line 6: “\frac” is shown as text"),
        (written(story=r"$ \gamma $"), r"line 6: “\gamma” is shown as text"),
    ],
)
def test_a_teacher_is_warned_of_what_students_would_see_by_mistake(
    tmp_path, caplog, source, warning
):
    assert len(read(tmp_path, source)) == 1
    assert warning in caplog.text


def test_the_lessons_that_ship_get_no_warning(caplog):
    lessons.read_all([lessons.OWN], TOOLS)
    assert caplog.text == ""


def test_an_option_may_wrap_and_hold_a_formula(tmp_path):
    options = "* [X] One that\n  wraps, with $x^2$\n+ [ ] and one\nunindented.\n\nA hint."
    view = view_of(tmp_path, written(question=f"Which?\n{options}"))
    first, second = re.findall(r'name="_guess".*?<span>(.*?)</span>', site.html(view))
    assert first.startswith("One that wraps, with <math>")
    assert second == "and one unindented."
    assert re.findall("<p>(.*?)</p>", text(view, "question")) == ["Which?", "A hint."]


def test_a_pasted_address_leaves_out_how_its_author_was_showing_it(tmp_path):
    address = "https://a.edu/atlas/?objective=cfm&projector=on&hide=beta&embed=on&plot=field"
    header = f"view: {address}\nplots: contour\ncontrols: beta"
    view = view_of(tmp_path, written(header, story=f"{{{{share {address}}}}}"))
    assert not any(vars(view.presentation).values())
    assert 'id="slider-beta"' in site.html(view)
    assert "0.0%" in text(view, "story")


@pytest.mark.parametrize("controls", ["objective=mse|cfm, beta", "Objective = MSE | CFM  beta"])
def test_a_control_may_belong_to_another_option(tmp_path, controls):
    view = view_of(tmp_path, written(f"view: /\nplots: contour\ncontrols: {controls}"))
    assert re.findall('name="objective" value="(.+?)"', site.html(view)) == ["mse", "cfm"]
    assert 'id="slider-beta"' not in site.html(view)
    assert 'id="slider-beta"' in site.html(edited(view, "objective", "cfm"))


def test_an_added_panel_brings_its_plot(tmp_path):
    header = "view: /compare?panels=mse\nplots: panel-1\ncontrols: panels"
    view = edited(view_of(tmp_path, written(header)), "add", "ce")
    assert [plot.title for plot in view.scene.plots.values()] == ["MSE", "CE"]


def test_each_probes_readout_has_its_name(tmp_path):
    view = view_of(tmp_path, written("view: /\nplots: contour\nreadouts: probe-B, probe-A"))
    named = re.findall(r'Probe (.)</strong><div[^>]*data-text="probe-(.)"', site.html(view))
    assert named == [("B", "B"), ("A", "A")]


def test_a_teacher_chooses_each_lessons_track_and_place(tmp_path):
    headers = {
        "a": "",
        "b": "track: Week 1\nbefore: one-neuron",
        "c": "track: today’s notation",
        "d": "before: /lessons/outliers",
        "noise": "",
    }
    for name, header in headers.items():
        (tmp_path / f"{name}.md").write_text(f"---\ntitle: Mine\n{header}\n---\n", "utf-8")
    listed = lessons.read_all([lessons.OWN, tmp_path], TOOLS)
    own = [(i, each.name, each.track) for i, each in enumerate(listed) if each.title == "Mine"]
    assert own == [
        (0, "b", "Week 1"),
        (5, "c", "Today's notation"),
        (7, "noise", "The paper"),
        (9, "d", "The paper"),
        (len(listed) - 1, "a", "From your teacher"),
    ]


@pytest.mark.parametrize(
    "source", ["../outside.svg", "linked.svg", "notes.txt", "gone.png", "https://a.edu/b.png", "/"]
)
def test_an_image_comes_only_from_the_lessons_folder(tmp_path, caplog, source):
    (folder := tmp_path / "lessons").mkdir()
    (tmp_path / "outside.svg").write_bytes(SVG)
    (folder / "linked.svg").symlink_to(tmp_path / "outside.svg")
    (folder / "notes.txt").write_text("private")
    (folder / "mine.md").write_text(written(story=f"![A net]({source})"))
    [lesson] = lessons.read_all([folder], TOOLS)
    assert lesson.images == ()
    assert "<em>A net</em>" in prose(lesson.introduction)
    assert f"mine.md, line 6: the image “{source}”" in caplog.text


def test_a_saved_lesson_holds_its_images_and_no_button_that_needs_the_server(tmp_path, monkeypatch):
    (tmp_path / "net.svg").write_bytes(SVG)
    view = view_of(tmp_path, written(story="![A net](net.svg)"))
    [image] = lessons.read_all([tmp_path], TOOLS)[0].images
    monkeypatch.setitem(site.IMAGES, image.digest, image)
    body = saved_page(view).html.partition("<body")[2]
    assert f'src="data:image/svg+xml;base64,{base64.b64encode(SVG).decode()}"' in body
    assert not re.search("Lock in|Show the answer|Because", body)


def test_a_server_has_the_folders_lessons_and_images(tmp_path, monkeypatch, capfd):
    (tmp_path / "figures").mkdir()
    (tmp_path / "figures" / "mein Netz ä.svg").write_bytes(SVG)
    story = "![A net](<figures/mein Netz ä.svg>)"
    read(tmp_path, written(story=story), name=unicodedata.normalize("NFD", "23-Übung.md"))
    read(tmp_path, written(), name="24-練習.md")
    (tmp_path / "broken.md").write_text("no header")
    monkeypatch.setenv("ATLAS_LESSONS", str(tmp_path))
    with gunicorn(prefix="atlas/", workers=1) as address:
        listing = fetch(f"{address}lessons").decode()
        # Format 1 gave a name that macOS had spelt in two characters the address u-bung.
        for name in ("練習", "u-bung", "Übung", "übung"):
            page = fetch(f"{address}lessons/{quote(name)}").decode()
            assert "<title>Mine" in page
        assert f'href="/atlas/lessons/{quote("übung")}"' in listing
        [image] = re.findall('<img src="/atlas/(_image/.+?)" alt="A net"', page)
        assert fetch(address + image) == SVG
        with pytest.raises(HTTPError, match="404"):
            fetch(f"{address}_image/broken.md")
    assert "broken.md, line 1" in capfd.readouterr().err


@pytest.mark.parametrize(("word", "veiled"), [("onn", True), ("Yes", True), ("Off", False)])
def test_a_mistyped_veil_gives_nothing_away(tmp_path, word, veiled):
    view = view_of(tmp_path, written(question=f"veil: {word}\n\nHow much?\n\n= 1 ± 0"))
    assert bool(view.scene.plots) != veiled
