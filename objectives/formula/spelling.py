"""From LaTeX, Unicode or a library's code to one plain spelling, which the grammar reads."""

import re
import unicodedata
from collections.abc import Callable

Replacement = str | Callable[[re.Match[str]], str]

_LOOKALIKES = str.maketrans(
    dict(zip("−–—‐‑×·⋅∙∗@÷∕⁄∣‖∥\t\n\rΣ′’", "-----******///|||   ∑''", strict=True))
    | {"≤": "<=", "≥": ">=", "⩽": "<=", "⩾": ">=", "≠": "!=", "∞": " inf ", "⊤": "T", "𝔼": "∑"}
    | dict.fromkeys("≡≜≔", "=")
    # Word and MathML put these invisible signs after a function and between its arguments.
    | {"\u2061": " ", "\u2063": ","}
)
_LIBRARIES = "np|numpy|jnp|jax|math|scipy|special|linalg|torch|tf|keras|ops|nn|functional|F|K|self"
_COMMANDS = {
    "cdot|times|ast": "*", "div": "/", "leq?": "<=", "geq?": ">=", "neq?": "!=", "lt": "<",
    "gt": ">", "[lr]?vert|mid": "|", "sum": "∑", "ell": "l", "[dt]frac": " frac", "top": "t",
    "varepsilon": " epsilon", "widehat|tilde": " hat", "infty": " inf",
    "equiv|triangleq|coloneqq|doteq": "=", "odot": "*",
}  # fmt: skip
_RESHAPING = "reshape|view(_as)?|(un)?squeeze|flatten|ravel"
_IN_BRACES = r"(?:[^{}]|\{[^{}]*\})*"
_ARGUMENTS = r"\((?:[^()=]|\([^()]*\))*\)"
_WEIGHTS = r"(?<![a-xz])(w|theta|θ|beta|β) *"


def _raised(match: re.Match[str]) -> str:
    return f"^({unicodedata.normalize('NFKD', match[0]).translate(_LOOKALIKES)})"


def _unless_summed_over(index: re.Match[str]) -> str:
    """Nothing if an earlier sum runs over this index, and otherwise the index as it is."""
    summed = re.search(rf"∑ *_\(? *{index[0][-1]}(?![a-z])", index.string[: index.start()])
    return "" if summed else index[0]


def _conditional(cases: re.Match[str]) -> str:
    """The rows of LaTeX's cases as "a if condition else b"."""
    text = ""
    for row in filter(str.strip, cases[1].split("\\\\")):
        value, _, condition = (part.strip(" ,.;") for part in row.partition("&"))
        if re.search("otherwise|else", condition):
            return f"({text}{value})"
        condition = re.sub(r"\b(if|for|when)\b", "", condition)
        text += f"{value} if {re.sub('(?<![<>!=])=(?!=)', '==', condition)} else "
    return f"({text}undefined)"


# Patterns and their replacements, which are applied in order. The first few depend on capitals.
_BEFORE_LOWER_CASE: list[tuple[str, Replacement]] = [
    ("[²³¹ʰ-ʸˡ-ˣᴬ-ᵡᶜᶠᶻ⁰-ⁿ]+", _raised),
    (rf"\b(({_LIBRARIES})\.)+(reduce_)?(?=[A-Za-z])", ""),
    (r"\.T\b", ""),
    (r"\bAL\b", "A"),  # It is the last layer's activation.
    # MATLAB and Julia put a dot on an operation that works element by element.
    (r"\.(?=[-+*/^(])", ""),
    (r"\\mathbb *\{E\}|\bE(?=\[)", "∑"),
    (r"\\mathbb *\{I\}|\bI(?=[(\[{].*[<>=])", "1"),
]
_REWRITES: list[tuple[str, Replacement]] = [
    # LaTeX's layout says nothing about the mathematics.
    (r"\$|(?<!\\)\\[,;:! ]|~|^ *\\[\[(]|\\[\])] *$|\\(begin|end)\{(equation|align)\*?\}", " "),
    (rf"\{{({_IN_BRACES})\\over(?![a-z])({_IN_BRACES})\}}", r"((\1)/(\2))"),
    (r"^ *\{\\(?:display|text)style(.*)\} *$", r"\1"),
    (r"\{\\bigg?[lr]? *(\\?.)\}", r"\1"),
    (r"\\(left|right|bigg?[lr]?|q?quad|displaystyle|limits)(?![a-z])", ""),
    (r"\\(?:text\w*|math\w+|operatorname|boldsymbol|vec) *(?:\{([^{}]*)\}| (\w))", r" \1\2"),
    *((rf"\\({command})(?![a-z])", plain) for command, plain in _COMMANDS.items()),
    (r"\\begin\{cases\}(.*?)\\end\{cases\}", _conditional),
    (r"\\(?=[{}|_])|&", ""),
    (r"\\(?=[a-z])", " "),
    (r"\^\{\[\w\]\}|(?<=\w)\[i\]", ""),
    (r"[{\[]", "("),
    (r"[}\]]", ")"),
    (r"frac *(\d) *(\d)", r"frac(\1)(\2)"),
    (r"frac *(\d)", r"frac(\1)"),
    (r"_ *\( *(\w+|\+) *\)", r"_\1 "),
    (r"_ +", "_"),
    # Nor do a left-hand side, a comment, or the full stop of the sentence round the formula.
    (rf"^ *(?![ytp] *=)[^\W\d][\w -]*({_ARGUMENTS} *){{0,2}}:?=(?!=)", ""),
    (r"^ *[a-z_]{3,} +<- ", ""),
    (r"^ *(def [^:]*: *)?return |^ *lambda [\w, ]*:|#.*|[,.;] *$", ""),
    # Each output is taken alone, so it has no index, and there is one of it.
    # The t of p_t and α_t is no index, and after a bracket a superscript is a power.
    (r"(_[a-su-z]|(?<![pα])(?<!alpha)_t|(?<=[rtxy])\^[a-z])(?![a-z])", _unless_summed_over),
    (r"∑ *(_(\([^()]*\)|\w(_?=_?\d)?) *|\^ *(\([^()]*\)|\w) *)*", " ∑ "),
    (r"_[ijknc](?![a-z])|(?<=[a-z)\u0302]) *\^\(\([iln]\)\)", ""),
    (r"(?:(?<=\b[xy])|(?<=\u0302))\^?\(i\)", ""),
    (r"(, *|(?<=\())((dim|axis) *= *-?\d|keepdims? *= *\w+|reduction *= *['\"]\w+['\"])", ""),
    (r"(?<=\.sum\()-?\d(?=\))|(?<=\.mean\()-?\d(?=\))", ""),
    (rf"\.({_RESHAPING}){_ARGUMENTS}", ""),
    (r"(?<=/\d)[nm](?= *∑)", ""),
    # Cross-entropy is often printed without brackets, though its sum covers both terms.
    (r"∑ *([^ (∑][^∑]*\+ *\(1 *- *\w+ *\)[^∑]*)$", r"∑(\1)"),
    (
        r"\b(batch_size|n_samples)\b|\blen\(\w+\)|\b\w+\.(shape\(0\)|size\(0\)|numel\(\)|size\b)",
        "1",
    ),
    # These are other ways to write one name.
    (r"(?<![a-z])hat *(?:\( *([yp]) *\)|([yp]))|([yp])(?:[\u0302\u0303']|_?hat)", r"\1\2\3_hat"),
    (r"\by(true|pred)\b", r"y_\1"),
    (r"\by\^(\*|\(\*\))", "y_true "),
    (r"(?<=loss)\(\)", ""),  # PyTorch's MSELoss() makes the function that is then called.
    (rf"{_WEIGHTS}(\^ *(t|\( *t *\))) *\*? *(x|\( *x *\))( *[-+] *b\b)?", " f(x)"),
    (rf"{_WEIGHTS}\*? *x *[-+] *b\b", " f(x)"),
    (r"⟨ *w *, *x *⟩|dot\((w, *x|x, *w)\)", " f(x)"),
    (r"\bhat *(f|\( *f *\)) *\(x\)", "y_hat"),
    (r"\by\(x(, *w)?\)", "y"),
    (r"\bg(?=\(z\))", "sigmoid"),
    (r"\bp\( *y *\| *x *\)", "p_t"),
    (r"([fhp])(_?(theta|θ|w))? *\( *(x|\( *x *\)) *([;,] *(theta|θ|w) *)?\)", r"\1(x)"),
    (r"\bp\( *(y|y *= *1 *\| *x) *\)", "p(x)"),
    (r"(?:(?<![a-z])|(?<=log)|(?<=ln))pt(?![a-z])", "p_t"),
    (r"α_t", "alpha_t"),
    (r"ζ", " zeta"),
    (r"\b(epsilon)\(\)", r"\1"),
    (r"log_(2|1_?0|e)", r"log\1 "),
    (r"log1_0", "log10"),
    (r"loge ", "ln "),
    (r", *none *\)", ", inf)"),
    (r", *none *,", ", -inf,"),
    # An indicator is written 1[y = 1], or with its condition as an index.
    (r"\(([yt]) *= *(-?[01])\)", r"(\1==\2)"),
    (r"(?<=1) *_(?=\()", ""),
    # [u]₊ is the positive part of u.
    (r"\|([^|]+)\|(?=_\+)", r"(\1)"),
    (r"\) *(_\+|\^\(\+\)|\^\+(?! *[\w(.]))", ").relu()"),
    # Double bars are a norm, which for one output is the absolute value.
    (r"^([^|]*)\|\|([^|]+)\|\|([^|]*)$", r"\1|\2|\3"),
    (r"\|_[12]", "|"),
]
_SIGMA = "(sigma(?![a-z])|σ)"


def plain(text: str) -> tuple[str, list[int]]:
    """The plain spelling, and for each of its characters the place in `text` that it came from."""
    pieces = [_character(c) for c in text]
    places = [at for at, piece in enumerate(pieces) for _ in piece] + [len(text)]
    text, places = _rewritten("".join(pieces), places, _BEFORE_LOWER_CASE)
    text, places = _rewritten("".join(c.lower()[0] for c in text), places, _REWRITES)
    # σ is the sigmoid only if it is always applied to something. Otherwise it is a slider.
    if re.search(rf"{_SIGMA}(?! *\()", text):
        return text, places
    return _rewritten(text, places, [(_SIGMA, " sigmoid")])


def with_sigma_as_factor(text: str) -> str:
    """The formula with σ(u) spelled σ*(u), so that σ is a slider and not the sigmoid."""
    return re.sub(rf"(?i){_SIGMA}(?= *[(\[{{])", "σ*", text)


def mentions_sum(text: str) -> bool:
    return bool(re.search("∑|sum|mean|dot", plain(text)[0]))


def _character(c: str) -> str:
    """Italic and wide letters become plain, ŷ gets a separate hat, and yᵢ becomes y_i."""
    c = c.translate(_LOOKALIKES)
    if len(c) > 1 or c == "½" or unicodedata.decomposition(c).startswith("<super>"):
        return c
    if unicodedata.category(c) == "Cf":
        return ""
    lowered = unicodedata.decomposition(c).startswith("<sub>")
    return "_" * lowered + unicodedata.normalize("NFKD", c).translate(_LOOKALIKES)


def _rewritten(
    text: str, places: list[int], rewrites: list[tuple[str, Replacement]]
) -> tuple[str, list[int]]:
    for pattern, by in rewrites:
        for match in reversed(list(re.finditer(pattern, text))):
            start, end = match.span()
            new = by(match) if callable(by) else match.expand(by)
            # Text that is kept within the match keeps its places, so that a fault is marked there.
            kept = match[0].find(new)
            came_from = (
                places[start + kept :][: len(new)] if kept >= 0 else [places[start]] * len(new)
            )
            text = text[:start] + new + text[end:]
            places = places[:start] + came_from + places[end:]
    return text, places
