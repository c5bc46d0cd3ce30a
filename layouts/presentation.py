"""Settings that every page has, for a teacher who shows it or hands it out."""

import re
from dataclasses import dataclass

from markupsafe import Markup

from layouts.fields import Switch
from layouts.link import Link

PROJECTOR = Switch("projector", "Projector")
EMBED = Switch("embed", "Embedded")


@dataclass(frozen=True)
class Keys:
    """A field that lists other settings, by their keys."""

    key: str
    label: str
    default: tuple[str, ...] = ()

    def parse(self, text: str) -> tuple[str, ...]:
        keys = tuple(text.casefold().replace(",", " ").split())
        if len(keys) > 100 or not all(re.fullmatch("[a-z0-9._]+", key) for key in keys):
            raise ValueError("must be keys of the link, parted by commas")
        return keys

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


HIDE = Keys("hide", "The list of hidden controls")


def take(link: Link) -> None:
    link.take(PROJECTOR)
    link.take(EMBED)
    link.take(HIDE)


def outlasting_reset(link: Link) -> set[str]:
    """These settings, and those whose controls are hidden, since nobody could set them again."""
    return {PROJECTOR.key, EMBED.key, HIDE.key, *HIDE.parse(link.texts[HIDE.key])}


def body_classes(link: Link) -> list[str]:
    return [switch.key for switch in (PROJECTOR, EMBED) if link.texts[switch.key] == "on"]


def hiding(link: Link) -> Markup:
    """The style that takes the hidden controls off the page."""
    selectors = ",".join(f'[data-control="{key}"]' for key in HIDE.parse(link.texts[HIDE.key]))
    if not selectors:
        return Markup()
    return Markup(f"<style>{selectors} {{ display: none !important }}</style>")
