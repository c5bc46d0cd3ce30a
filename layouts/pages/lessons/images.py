"""The pictures that a lesson shows. Each is read at start-up, and served by its digest alone."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from objectives.errors import InputError

MOST_BYTES = 5_000_000
_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}


@dataclass(frozen=True)
class Image:
    """`source` is what the Markdown calls it."""

    source: str
    digest: str
    media_type: str
    content: bytes = field(compare=False, repr=False)


def read_image(folder: Path, source: str) -> Image:
    file = (folder / unquote(source).replace("\\", "/").replace("\0", "")).resolve()
    if not (file.is_relative_to(folder.resolve()) and file.is_file()):
        raise InputError(f"the image “{source}” is not a file in the lesson's folder")
    if file.suffix.lower() not in _TYPES:
        raise InputError(f"the image “{source}” must end in one of {', '.join(_TYPES)}")
    if file.stat().st_size > MOST_BYTES:
        raise InputError(f"the image “{source}” is larger than {MOST_BYTES / 1e6:g} MB")
    content = file.read_bytes()
    return Image(source, hashlib.sha256(content).hexdigest(), _TYPES[file.suffix.lower()], content)
