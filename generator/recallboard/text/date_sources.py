"""Says where a date was read."""

from recallboard.model.document import DateSource

_DATE_ORIGINS = {
    DateSource.FILE_NAME: "the file's name",
    DateSource.HEADING: "a heading",
    DateSource.FRONT_MATTER: "the front matter",
    DateSource.STAMP: "a “last updated” line in the file",
    DateSource.TEXT: "a date in its text",
    DateSource.REVIEW: "a “reviewed” date in its text",
    DateSource.GIT: "the git history",
    DateSource.FILE_TIME: "the file's modification time",
}


def date_origin(source: DateSource) -> str:
    """Where a date was read, to follow "from"."""
    return _DATE_ORIGINS.get(source, f"its {source}")
