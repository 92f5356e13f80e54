"""Path patterns in settings."""

from collections.abc import Callable, Iterable


class Globs:
    """Matches as .gitignore does, but in any letter case."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._match: Callable[[str], bool] | None = None
        if lines := [pattern.lower() for pattern in patterns]:
            # Imported late: most runs have no patterns, and start-up time counts for `recall` and `brief`.
            from pathspec import GitIgnoreSpec

            self._match = GitIgnoreSpec.from_lines(lines).match_file

    def match(self, path: str) -> bool:
        return self._match is not None and self._match(path.lower())
