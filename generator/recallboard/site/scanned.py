"""The site's files as every way of publishing gets them: scanned for masked values first."""

from collections.abc import Callable, Iterator, Mapping

from recallboard.formats.leaks import require_clean
from recallboard.pipeline import Run
from recallboard.privacy import Masker
from recallboard.site.files import site_files
from recallboard.site.pages.packing import Packed


class ScannedSite(Mapping[str, bytes]):
    """Renders a file when it is looked up, and raises if its name or its content holds a masked value."""

    def __init__(self, files: Mapping[str, Callable[[], bytes]], masker: Masker) -> None:
        self._files = files
        self._masker = masker

    def __getitem__(self, name: str) -> bytes:
        data = self._files[name]()
        require_clean(self._masker, name.encode(errors="replace"), "the name of a file in the site")
        require_clean(self._masker, data.unpacked if isinstance(data, Packed) else data, f"{name} in the site")
        return data

    def __contains__(self, name: object) -> bool:
        return name in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)


def scanned_site(run: Run) -> ScannedSite:
    return ScannedSite(site_files(run.published, run.settings), run.masker)
