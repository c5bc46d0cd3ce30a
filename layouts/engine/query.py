"""Reading a link's query as it arrives from chat, mail or a slide, punctuation and all."""

import re
from urllib.parse import parse_qsl, unquote

from layouts.engine.link import Link, quoted
from objectives.formula.letters import GREEK

_GREEK = {symbol: name for name, symbol in GREEK.items()}
_AMERICAN = {"optimizer": "optimiser", "equalized": "equalised"}
_PUNCTUATION = re.compile(r"(%22|%27|%3E|%20|%E2%80%9D|[.,;:!?)\]>\"'\s])$")
_TRACKING = re.compile(r"utm_.*|.*clid|mc_.id|igshid|ref|si|(.*\.)?_.*")


def open_link(query: str) -> Link:
    if "=" not in query:  # It was encoded once too often.
        query = unquote(query)
    query = re.sub(r"&(amp;)+|[;?](?=(%..|\w)+=)", "&", query.lstrip("?"))
    query = re.sub(r"(?<=formula=)[^&]*", _plus_signs, _trimmed(query), flags=re.IGNORECASE)
    given: dict[str, str] = {}
    clashes: dict[str, str] = {}
    for typed, text in parse_qsl(query, keep_blank_values=True):
        key = typed.strip().casefold()
        key = "".join(_GREEK.get(letter, letter) for letter in _AMERICAN.get(key, key))
        if key and not _TRACKING.fullmatch(key):
            if given.get(key, text) != text:
                clashes[key] = f"The link sets {quoted(key)} more than once. Using {quoted(text)}."
            given[key] = text
    implied = {"objective": "formula"} if "formula" in given else {}
    return Link(implied | given, just_set=list(given), notices=list(clashes.values())[:5])


def trimmed_path(path: str) -> str:
    """A page's path, without its slashes or the punctuation of the sentence that it stood in."""
    return path.rstrip("/.,;:!)]>\"'”’ ").lstrip("/").casefold()


def _trimmed(query: str) -> str:
    """Without the punctuation of the sentence that the link stood in."""
    while ending := _PUNCTUATION.search(query[-9:]):
        last = unquote(query.rpartition("&")[2])
        if ending[0] in ")]" and sum(map(last.count, ")]")) <= sum(map(last.count, "([")):
            break
        query = query.removesuffix(ending[0])
    return query


def _plus_signs(formula: re.Match[str]) -> str:
    """A program that encodes brackets or plus signs means + as a space. A person means plus."""
    text = formula[0]
    by_program = "(" not in text and re.search(r"%2[8bB]|\+(-|\*|%2[aAfF]|%5[eE])\+", text)
    return text if by_program else text.replace("+", "%2B")
