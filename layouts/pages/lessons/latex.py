"""A teacher's LaTeX as MathML. latex2mathml converts it, and this mends what browsers miss."""

import html
import re
import unicodedata
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from latex2mathml import exceptions
from latex2mathml.converter import convert_to_element

from objectives.errors import InputError

# Its own errors have no common base, and a formula that stops short raises the built-in ones.
_FAULTS: tuple[type[Exception], ...] = (
    *(kind for name, kind in vars(exceptions).items() if name.endswith("Error")),
    *(IndexError, StopIteration, ValueError, RecursionError),
)
# It sets these environments on one line, so each takes the name of one that it sets in rows.
_ENVIRONMENTS = {
    "aligned|flalign|eqnarray": "align*",
    "gathered|gather|multline": "matrix",
    "dcases": "cases",
}
# After =, a comma or a bracket, a minus is a sign and not a subtraction.
_BEFORE_A_SIGN = ("&#x0003D;", "&#x0002C;", "&#x00028;")
_UNICODE_STYLES = {"fraktur": "FRAKTUR", "double-struck": "DOUBLE-STRUCK"} | {
    variant: variant.upper().replace("-", " ").replace("SANS ", "SANS-")
    for variant in ("bold", "bold-italic", "script", "sans-serif", "monospace")
}


def mathml(latex: str, *, display: bool) -> str:
    r"""Outside an environment, `\\` marks where the line may break."""
    source = latex
    for names, known in _ENVIRONMENTS.items():
        latex = re.sub(rf"\\(begin|end) *\{{(?:{names})\*?\}}", rf"\\\1{{{known}}}", latex)
    # Browsers put the space of an operator around a name such as softmax.
    latex = re.sub(r"\\operatorname\{([a-z]{2,})\}", r"\\mathrm{\1}", latex)
    # It would set a lone letter in italics.
    latex = re.sub(r"\\mathrm\{(\w)\}", r"\\mathrm{{\1}}", latex)
    try:
        [row] = convert_to_element(latex)
    except _FAULTS as error:
        raise InputError(f"the formula “{source.strip()[:60]}” cannot be read") from error
    for element in list(row.iter()):
        _mend(element)
    pieces = [Element("mrow")]
    for element in row:
        if element.get("linebreak") == "newline":
            pieces.append(Element("mrow"))
        else:
            pieces[-1].append(element)
    start = '<math displaystyle="true">' if display else "<math>"
    rows = (tostring(piece, "unicode", short_empty_elements=False) for piece in pieces)
    return " ".join(f"{start}{row}</math>" for row in rows)


def _mend(element: Element) -> None:
    for unsafe in ("href", "style", "class", "id", "src"):
        element.attrib.pop(unsafe, None)
    # It writes symbols as character references, but leaves a < in `\text` as it is.
    text = re.sub(r"&#x\w+;", lambda reference: html.unescape(reference[0]), element.text or "")
    if element.tag == "mtext":
        text = re.sub(r"\\([%&_#$])", r"\1", text)
    elif style := _UNICODE_STYLES.get(element.get("mathvariant", "")):
        # Chromium ignores `mathvariant`, and expects Unicode's bold and other alphabets.
        text = "".join(_styled(letter, style) for letter in text)
    element.text = text
    if element.tag == "mo" and text in ("/", "∂", "∇"):
        element.attrib |= {"lspace": "0", "rspace": "0"}
    # MathML leaves no space between a function's name and a letter, as in `\log p`.
    for one, other in pairwise(element if element.tag in ("mrow", "mtd", "mstyle") else []):
        if other.tag == "mo" and other.text == "&#x02212;" and one.text in _BEFORE_A_SIGN:
            other.set("form", "prefix")
        if _is_word(one) and other.tag != "mo":
            one.set("data-space-after", "")
        if _is_word(other) and one.tag != "mo":
            other.set("data-space-before", "")


def _is_word(element: Element) -> bool:
    word = element[0] if element.tag in ("msub", "msup") and len(element) else element
    return word.tag == "mi" and bool(re.fullmatch("[a-z]{2,}", word.text or ""))


def _styled(letter: str, style: str) -> str:
    name = re.sub("LATIN |GREEK |LETTER |LUNATE ", "", unicodedata.name(letter, ""))
    # A few of these letters, such as ℝ, were in Unicode before the rest of their alphabet.
    for styled in (f"MATHEMATICAL {style} {name}", f"{style} {name}"):
        try:
            return unicodedata.lookup(styled)
        except KeyError:
            continue
    return letter
