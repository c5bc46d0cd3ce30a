"""The link is the page's whole state. This reads settings from it and writes them back."""

import hashlib
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlencode

from layouts.config import CONFIG
from layouts.fields import Field, T
from objectives.formula.letters import GREEK

Texts = Mapping[str, str]
# The new text of each setting that changes, or None to take it back to its default.
Changes = Mapping[str, str | None]

_GREEK = {symbol: name for name, symbol in GREEK.items()}
_AMERICAN = {"optimizer": "optimiser", "equalized": "equalised"}
_PUNCTUATION = re.compile(r"(%22|%27|%3E|%20|%E2%80%9D|[.,;:!?)\]>\"'\s])$")
_TRACKING = re.compile(r"utm_.*|.*clid|mc_.id|igshid|ref|si|_.*")


class RefusalError(Exception):
    """Settings that are usable one by one but not together. The edit that led to them is undone."""


@dataclass(frozen=True)
class Upload:
    """A user's file. Only its digest is compared or printed, so no log holds the user's data."""

    digest: str
    content: bytes = field(compare=False, repr=False)

    @classmethod
    def of(cls, content: bytes) -> "Upload":
        return cls(hashlib.sha256(content).hexdigest(), content)


def is_private(key: str) -> bool:
    """Whether a setting stays out of links, as `_label` and `3._draft` do."""
    return key.rpartition(".")[2].startswith("_")


@dataclass
class Link:
    """A page takes its settings from here, field by field, and so declares what they are.

    given: the text for each key. It may hold keys that the page has no use for at present.
    fresh: the keys that the user has just set, and so should hear about if they are unusable.
    previous: what to fall back on before the default.
    table: the user's own, if the browser has sent it. Keys that start with _ tell of it, or of work
        in progress, and stay out of the query.
    """

    given: Texts
    fresh: Collection[str] = ()
    previous: Texts = field(default_factory=dict)
    table: Upload | None = None
    presets: Texts = field(default_factory=dict)
    fields: dict[str, Field[Any]] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)

    def take(self, setting: Field[T]) -> T:
        """The value of `setting`, or a fallback and a notice."""
        key, value = setting.key, setting.default
        if key in self.given:
            try:
                value = setting.parse(self.given[key])
            except ValueError as error:
                if key in self.fresh:
                    value = Link(self.previous).take(setting)
                    self.refuse(setting, str(error), value)
        self.keep(setting, value)
        return value

    def start_from(self, presets: Texts) -> None:
        """Let these stand for the defaults, as a lesson's view does."""
        self.presets = presets
        self.given, self.previous = {**presets, **self.given}, {**presets, **self.previous}

    def keep(self, setting: Field[T], value: T) -> None:
        """Record `value` as the one in use."""
        self.fields[setting.key] = setting
        self.texts[setting.key] = setting.write(value)

    def refuse(self, setting: Field[T], reason: str, instead: T) -> None:
        """Tell the user why the given text was not used."""
        given = self.given.get(setting.key, self.texts.get(setting.key, ""))
        self.notices.append(
            f"{setting.label} {reason}\n{setting.key} = {_quote(given)} was not used. "
            f"The page shows {_quote(setting.write(instead))} instead."
        )

    @property
    def chosen(self) -> dict[str, str]:
        """The settings that differ from their defaults."""
        usual = Link(self.presets)
        defaults = {key: setting.write(usual.take(setting)) for key, setting in self.fields.items()}
        return {key: text for key, text in self.texts.items() if text != defaults[key]}

    @property
    def query(self) -> str:
        """The shortest query that reproduces the settings."""
        return _encoded({k: text for k, text in self.chosen.items() if not is_private(k)})

    def report_unused(self) -> None:
        """Call once the page has taken all it wants."""
        if unused := [key for key in self.fresh if key not in self.fields]:
            names = ", ".join(map(_quote, unused[:5])) + (" and more" if unused[5:] else "")
            meant = [key for key in self.fields if key.partition(".")[2] in unused]
            hint = f" A panel's has its number, as in {_quote(meant[0])}." if meant else ""
            self.notices.append(f"Ignored {names}: this view has no such setting.{hint}")


def open_link(query: str) -> Link:
    """Read a query as it arrives from chat, mail or a slide, punctuation and all."""
    if "=" not in query:  # Encoded once too often.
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
                clashes[key] = f"The link sets {_quote(key)} more than once. Using {_quote(text)}."
            given[key] = text
    implied = {"objective": "formula"} if "formula" in given else {}
    return Link(implied | given, fresh=list(given), notices=list(clashes.values())[:5])


def address(path: str, texts: Texts) -> str:
    """A link to one of the pages."""
    return f"{CONFIG.prefix}{path}?{_encoded(texts)}".removesuffix("?")


def _encoded(texts: Texts) -> str:
    # Chat programs take a last bracket for punctuation.
    return re.sub(r"\)$", "%29", urlencode(texts, safe=",:()*/", quote_via=quote))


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


def _quote(text: str) -> str:
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"
