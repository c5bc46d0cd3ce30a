"""How a server is set up: read from the environment, and checked before anything starts."""

import os
import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, BaseModel, DirectoryPath, Field, ValidationError

from layouts.server.limits import cores

# conda's compilers set HOST to the kind of machine that they build for.
_COMPILER_TARGET = re.compile(r"\w+-(conda\w*-linux-\w+|apple-darwin[\d.]*|w64-mingw32)")


def _host(text: str) -> str:
    if not re.fullmatch(r"[\w.-]+|[\da-fA-F]*:[\da-fA-F]*:[\da-fA-F:.]*", text, re.ASCII):
        raise ValueError("it must be a name or an address with no port, such as 0.0.0.0")
    return text


def _prefix(text: str) -> str:
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*/?", "/" + text.removeprefix("/"), re.ASCII):
        raise ValueError("it must be a path such as /atlas/")
    return f"/{text.strip('/')}/".replace("//", "/")


def _embedders(text: str) -> str:
    words = [word.strip("'\"").rstrip("/") for word in text.replace(",", " ").split()]
    for word in words or [""]:
        if not re.fullmatch(
            r"\*|self|none|(https?://)?(\*\.)?[a-z0-9.-]+(:\d+)?", word, re.IGNORECASE
        ):
            raise ValueError("it must be *, self, none, or sites such as https://example.edu")
    return " ".join(f"'{w.lower()}'" if w.lower() in ("self", "none") else w for w in words)


class Config(BaseModel):
    host: Annotated[str, AfterValidator(_host)] = Field("127.0.0.1", alias="HOST")
    port: int = Field(8050, alias="PORT", ge=1, le=65535)
    workers: int = Field(min(cores(), 4), alias="ATLAS_WORKERS", ge=1, le=64)
    prefix: Annotated[str, AfterValidator(_prefix)] = Field("/", alias="ATLAS_PREFIX")
    lessons: DirectoryPath | None = Field(None, alias="ATLAS_LESSONS")
    embedders: Annotated[str, AfterValidator(_embedders)] = Field("*", alias="ATLAS_EMBEDDERS")


def read_config(environment: Mapping[str, str]) -> Config:
    """A blank setting counts as absent. A bad one ends the program, by name."""
    given = {name: text.strip() for name, text in environment.items() if text.strip()}
    if _COMPILER_TARGET.fullmatch(given.get("HOST", "")):
        del given["HOST"]
    try:
        return Config.model_validate(given)
    except ValidationError as error:
        faults = (
            f"{e['loc'][0]}={e['input']!r}: {e['msg'].removeprefix('Value error, ')}"
            for e in error.errors()
        )
        raise SystemExit("Loss Atlas cannot start. " + "; ".join(faults)) from None


CONFIG = read_config(os.environ)
