"""The only linked files that are published: images inside the workspace that a published page shows."""

from collections.abc import Iterator
from pathlib import Path

from recallboard.model.document import LinkKind
from recallboard.model.memory import Memory, ResolvedLink
from recallboard.model.urls import TEAM_FOLDER, short_hash

_SIGNATURES = {
    ".png": b"\x89PNG",
    ".jpg": b"\xff\xd8\xff",
    ".jpeg": b"\xff\xd8\xff",
    ".gif": b"GIF8",
    ".webp": b"RIFF",
    ".bmp": b"BM",
}
"""SVG is left out: it is text, which would pass the masker by, and it can run scripts."""
_MOST_BYTES = 20 * 2**20


def image_url(link: ResolvedLink) -> str | None:
    """None unless the link shows a file that is what its name says. The address gives nothing of that name away."""
    if link.link.kind is not LinkKind.IMAGE or link.file is None or not _is_image(link.file):
        return None
    return f"{TEAM_FOLDER}/images/{short_hash(link.source, link.link.target)}{link.file.suffix.lower()}"


def shown_images(memory: Memory) -> Iterator[tuple[str, Path]]:
    for path, links in memory.links.items():
        document = memory.by_path.get(path)
        if document is None or document.url is None or document.plain_only:
            continue
        for link in links:
            if link.file and link.link.line not in document.private_lines and (url := image_url(link)):
                yield url, link.file


def _is_image(file: Path) -> bool:
    signature = _SIGNATURES.get(file.suffix.lower())
    try:
        if signature is None or not file.is_file() or file.stat().st_size > _MOST_BYTES:
            return False
        with file.open("rb") as image:
            return image.read(len(signature)) == signature
    except OSError:
        return False
