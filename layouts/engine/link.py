"""The link is a page's whole state. A page takes its settings from it, one by one."""

import hashlib
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from typing import Any
from urllib.parse import quote, urlencode

from layouts.engine.settings import Choice, Setting, T
from objectives import Objective
from objectives.errors import InputError

Texts = Mapping[str, str]

# The characters in a whole link. gunicorn reads no request line of more than 8,190.
MOST_IN_LINK = 8170
MOST_IN_QR_CODE = 2953


@dataclass(frozen=True)
class Upload:
    """A user's file. Only its digest is compared or printed, so no log holds the user's data."""

    digest: str
    content: bytes = field(compare=False, repr=False)

    @classmethod
    def of(cls, content: bytes) -> "Upload":
        return cls(hashlib.sha256(content).hexdigest(), content)


@dataclass
class Link:
    """By taking a setting, a page declares that it has it.

    given: the text for each key. It may hold keys that the page has no use for at present.
    just_set: the keys that the user has just set, and so should hear about if they are unusable.
    previous: the texts to fall back on before the defaults.
    upload: the user's own table, if the browser has sent it.
    presets: texts that stand for the defaults, as a lesson's view does.
    objectives: those made in Python, which no text can name. They stand in for the link's own.
    """

    given: Texts
    just_set: Collection[str] = ()
    previous: Texts = field(default_factory=dict)
    upload: Upload | None = None
    presets: Texts = field(default_factory=dict)
    objectives: tuple[Objective, ...] = ()
    # The rest is filled in as the page takes its settings.
    settings: dict[str, Setting[Any]] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    controls: dict[str, str] = field(default_factory=dict)
    lacks_upload: bool = False
    in_lesson: bool = False

    def take(self, setting: Setting[T], control: str = "") -> T:
        """The value of `setting`, or else a fallback and a notice.

        control: the key that hides its control, if that is not its own.
        """
        key, value = setting.key, setting.default
        self.controls[key] = control or key
        if key in self.given:
            try:
                value = setting.parse(self.given[key])
            except InputError as error:
                if key in self.just_set:
                    value = value_in(self.previous, setting)
                    self.refuse(setting, str(error), value)
        self.record(setting, value)
        return value

    def start_from(self, presets: Texts) -> None:
        self.presets, self.in_lesson = presets, True
        self.given, self.previous = {**presets, **self.given}, {**presets, **self.previous}

    def record(self, setting: Setting[T], value: T) -> None:
        """Note that `value` is the one in use."""
        self.settings[setting.key] = setting
        self.texts[setting.key] = setting.write(value)

    def refuse(self, setting: Setting[T], reason: str, instead: T) -> None:
        """Tell the user why the given text was not used."""
        given = self.given.get(setting.key, self.texts.get(setting.key, ""))
        used = setting.write(instead)
        shown = setting.options.get(used, used) if isinstance(setting, Choice) else used
        outcome = f" The page shows {quoted(shown)} instead." if shown else ""
        self.notices.append(f"{setting.label} {reason}\n{quoted(given)} was not used.{outcome}")

    def report_unused(self) -> None:
        """Call this once the page has taken all that it wants."""
        if unused := [key for key in self.just_set if key not in self.settings]:
            names = ", ".join(map(quoted, unused[:5])) + (" and more" if unused[5:] else "")
            meant = [key for key in self.settings if key.partition(".")[2] in unused]
            hint = f" A panel's has its number, as in {quoted(meant[0])}." if meant else ""
            if not meant and (close := get_close_matches(unused[0], self.settings, 1, 0.8)):
                hint = f" Did you mean {quoted(close[0])}?"
            self.notices.append(f"Ignored {names}: this view has no such setting.{hint}")

    @cached_property
    def chosen(self) -> dict[str, str]:
        """The settings that differ from their defaults, once the page has taken them all."""
        usual = {key: s.write(value_in(self.presets, s)) for key, s in self.settings.items()}
        return {key: text for key, text in self.texts.items() if text != usual[key]}

    @property
    def query(self) -> str:
        """The shortest query that reproduces the settings."""
        return _encoded({key: text for key, text in self.chosen.items() if not is_private(key)})


def value_in(texts: Texts, setting: Setting[T]) -> T:
    """The value of `setting` in `texts`, or its default if it is absent or unusable there."""
    with suppress(InputError):
        if setting.key in texts:
            return setting.parse(texts[setting.key])
    return setting.default


def is_private(key: str) -> bool:
    """Whether a setting stays out of links, as `_label` and `3._draft` do."""
    return key.rpartition(".")[2].startswith("_")


def address(path: str, texts: Mapping[str, str] = {}) -> str:
    """A link to one of the pages. The server puts its own prefix before it."""
    return f"/{quote(path)}?{_encoded(texts)}".removesuffix("?")


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def _encoded(texts: Texts) -> str:
    # Chat programs take a last bracket for punctuation.
    return re.sub(r"\)$", "%29", urlencode(texts, safe=",:()*/", quote_via=quote))
