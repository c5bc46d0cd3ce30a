"""From LaTeX, Unicode or a library's code to one plain spelling, which the grammar reads."""

import re
import unicodedata

from objectives.formula.letters import GREEK

_LOOKALIKES = str.maketrans(
    dict(zip("−–—‐‑×·⋅∙∗÷∕∣\t\n\r⟨⟩Σ\u2063", "-----*****//|   ??∑,", strict=True))
    | {"≤": "<=", "≥": ">=", "⩽": "<=", "⩾": ">=", "≠": "!=", "‖": "|", "∥": "|"}
)
_LIBRARIES = r"\b((np|numpy|jnp|math|torch|tf|keras|nn|functional|F|K)\.)+(reduce_)?(?=[a-z])"
_COMMANDS = {
    "cdot|times|ast": "*", "div": "/", "leq?": "<=", "geq?": ">=", "neq?": "!=", "lt": "<",
    "gt": ">", "[lr]?vert|mid": "|", "sum": "∑", "ell": "l", "[dt]frac": " frac",
    "varepsilon": " epsilon", "widehat": " hat",
}  # fmt: skip
_BRACKETS = r"\((?:[^()=]|\([^()]*\))*\)"

# Patterns and their replacements, which are applied in this order.
_REWRITES = [
    # LaTeX's layout says nothing about the mathematics.
    (r"\$|\\[,;:! ]|~|^ *\\[\[(]|\\[\])] *$", " "),
    (r"\\(left|right|bigg?[lr]?|q?quad|displaystyle|limits)(?![a-z])", ""),
    (r"\\(?:text\w*|math\w+|operatorname|boldsymbol) *(?:\{([^{}]*)\}| (\w))", r" \1\2"),
    *((rf"\\({command})(?![a-z])", plain) for command, plain in _COMMANDS.items()),
    (r"\\(?=[{}|_])", ""),
    (r"\\(?=[a-z])", " "),
    (r"[{\[]", "("),
    (r"[}\]]", ")"),
    (r"frac *(\d) *(\d)", r"frac(\1)(\2)"),
    (r"frac *(\d)", r"frac(\1)"),
    (r"_ *\( *(\w+) *\)", r"_\1 "),
    (r"_ +", "_"),
    # A left-hand side, the range of a sum and the index of a sample say nothing either.
    (rf"^ *(?![ytp] *=)[^\W\d][\w ]*({_BRACKETS} *){{0,2}}:?=(?!=)|^ *return ", ""),
    (r"∑ *(_(\([^()]*\)|\w(_?=_?\d)?) *|\^ *(\([^()]*\)|\w) *|[ⁿᴺᵐᴹ])*", " ∑ "),
    (r"_[ijknc](?![a-z])|(?<=[a-z)\u0302]) *\^\(\(i\)\)|(?<=[xyt\u0302])\^?\(i\)|⁽ⁱ⁾", ""),
    (r", *(dim|axis) *= *-?\d|(?<=\()(dim|axis) *= *-?\d", ""),
    (r"(?<![a-z])hat *(?:\( *([yp]) *\)|([yp]))|([yp])(?:\u0302|_?hat)", r"\1\2\3_hat"),
    (r"([fhp])(_(theta|θ|w))? *\( *x *([;,] *(theta|θ|w) *)?\)", r"\1(x)"),
    (r"log_(2|1_?0|e)", r"log\1 "),
    (r"log1_0", "log10"),
    (r"loge ", "ln "),
    (r"(?<![a-z])pt(?![a-z])", "p_t"),
    (r"α_t", "alpha_t"),
    # Double bars are a norm, which for one output is the absolute value.
    (r"^([^|]*)\|\|([^|]+)\|\|(?:_2)?([^|]*)$", r"\1|\2|\3"),
]


def plain(text: str) -> tuple[str, list[int]]:
    """The plain spelling, and for each of its characters the place in `text` that it came from."""
    pieces = [_character(c) for c in text]
    places = [at for at, piece in enumerate(pieces) for _ in piece]
    text, places = _replaced(_LIBRARIES, "", "".join(pieces), [*places, len(text)])
    text = "".join(c.lower()[0] for c in text)
    for pattern, replacement in _REWRITES:
        text, places = _replaced(pattern, replacement, text, places)
    # σ is the sigmoid only if it is always applied to something. Otherwise it is a slider.
    sigma = f"(sigma(?![a-z])|{GREEK['sigma']})"
    if not re.search(rf"{sigma}(?! *\()", text):
        text, places = _replaced(sigma, " sigmoid", text, places)
    return text, places


def mentions_sum(text: str) -> bool:
    return bool(re.search("∑|sum|mean", plain(text)[0]))


def _character(c: str) -> str:
    """Italic and wide letters become plain, ŷ gets a separate hat, and yᵢ becomes y_i."""
    c = c.translate(_LOOKALIKES)
    if len(c) > 1 or c == "½":
        return c
    if unicodedata.category(c) == "Cf":
        return (
            " " if c == "\u2061" else ""
        )  # The invisible sign of a function parts it from a letter.
    kind = unicodedata.decomposition(c).partition(" ")[0]
    if kind == "<super>":
        return c
    return "_" * (kind == "<sub>") + unicodedata.normalize("NFKD", c).translate(_LOOKALIKES)


def _replaced(pattern: str, by: str, text: str, places: list[int]) -> tuple[str, list[int]]:
    for match in reversed(list(re.finditer(pattern, text))):
        start, end = match.span()
        new = match.expand(by)
        text = text[:start] + new + text[end:]
        places = places[:start] + [places[start]] * len(new) + places[end:]
    return text, places
