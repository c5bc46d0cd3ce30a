"""Splitting a formula into the tokens that the grammar names."""

import re
from collections.abc import Iterable, Iterator

from lark import Token

from objectives.formula.functions import FUNCTIONS, arity
from objectives.formula.letters import WORDS
from objectives.formula.spelling import plain


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_FUNCTION, _WORD = _any_of(FUNCTIONS), _any_of(WORDS)
# Letters may touch, as in "ty", "aty", "ylogp" or "yf(x)". Any other word is unknown, so that a
# function that is missing here is refused, not read as a product of sliders.
_RUN = rf"(?:[ytpzf]{{0,3}}(?:(?:{_FUNCTION}|{_WORD})[ytpzf]{{0,2}}){{0,4}}(?![a-z_]))"
_KINDS = {
    "SKIP": "[ ∑]",
    "_IF": r"if\b",
    "_ELSE": r"else\b",
    "_FRAC": r"frac\b",
    "BOUND": r"(?:a_|clip_value_)?m(?:in|ax) *=(?!=)",
    "METHOD": rf"\.(?:{_FUNCTION})(?= *\()",
    "WORD": rf"(?:{_any_of([*FUNCTIONS, *WORDS])})(?={_RUN})|√",
    "NAME": rf"[a-z](?={_RUN})|[ty](?=[a-z](?![a-z_(]))|[α-ω]",
    "UNKNOWN": "[a-z][a-z_0-9]*",
    "NUMBER": r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?|½",
    "RELATION": "[<>]=?|[=!]=",
    "_POWER": r"\^|\*\*",
    "SIGN": "(?s:.)",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
_SIGNS = {
    "+": "PLUS", "-": "MINUS", "*": "STAR", "/": "SLASH", ",": "COMMA", "(": "LPAR", ")": "RPAR",
}  # fmt: skip
_ENDS_A_VALUE = ("NAME", "NUMBER", "RPAR", "_CLOSING_BAR")


def tokens(text: str) -> Iterator[tuple[Token, int]]:
    """Each token, with the number of brackets that are open there.

    This settles what a grammar cannot see. A bar opens or closes according to what stands before
    it, a comma between digits is a decimal comma unless it can part two arguments, and letters
    that touch stay together in "ln ty" and "e^-ty".
    """
    spelled, places = plain(text)
    seen: list[Token] = []
    opened: list[str] = []
    at, joining = 0, False
    while match := _TOKEN.match(spelled, at):
        kind, word = str(match.lastgroup), match[0]
        last = seen[-1] if seen else Token("START", "")
        if kind == "NUMBER" and opened[-1:] != [","] and re.match(r"\d+,\d", spelled[at:]):
            spelled = spelled[:at] + spelled[at:].replace(",", ".", 1)
            continue
        place, at = places[at], match.end()
        if kind == "SKIP":
            joining = False
            continue
        if kind == "WORD":
            kind = "FUNCTION" if word in FUNCTIONS else "NAME"
        elif word == "|":
            closes = opened[-1:] == ["|"] and last.type in _ENDS_A_VALUE
            kind = "_CLOSING_BAR" if closes else "_OPENING_BAR"
        kind = _SIGNS.get(word, kind)

        if kind in ("LPAR", "_OPENING_BAR"):
            is_call = kind == "LPAR" and last.type in ("FUNCTION", "METHOD")
            opened.append("," if is_call and arity(last.lstrip(".")) > 1 else word)
        elif kind in ("RPAR", "_CLOSING_BAR") and opened:
            opened.pop()
        if joining and kind == "NAME":
            yield Token("_JOIN", "", place), len(opened)
        joining = kind in ("NAME", "NUMBER") and (joining or _starts_a_run(seen, kind))
        seen.append(Token(kind, word, place))
        yield seen[-1], len(opened)


def _starts_a_run(before: list[Token], kind: str) -> bool:
    """Whether a function or a power takes all the touching letters. In y^2t it takes only the 2."""
    if before and before[-1].type == "FUNCTION":
        return True
    recent = " ".join(before[-3:]).replace("**", "^")
    return bool(re.search(r"\be \^( -)?$", recent)) or (kind == "NAME" and recent.endswith("^ -"))
