"""What a recall leaves behind when asked to: a line in the log, or a blind spot."""

import json
import re
from collections.abc import Sequence

from recallboard.lifecycle.desk import Desk
from recallboard.lifecycle.layout import Layout
from recallboard.lifecycle.notes import Note, write_note
from recallboard.lifecycle.notes.note import words_for
from recallboard.lifecycle.recall.hits import Hit
from recallboard.lifecycle.recall.passages import BLIND_SPOT
from recallboard.lifecycle.storage import save
from recallboard.model.vocabulary import Layer
from recallboard.sources.recalls import OWN_LOG

_LOG_VERSION = 1


def log_recall(desk: Desk, hits: Sequence[Hit]) -> None:
    """The query is never kept."""
    folder = desk.root / desk.agent.root
    files = {file.location: file for file in desk.files_of(desk.agent)}
    results = []
    for hit in hits:
        file = files[hit.document.location]
        own = desk.own_path(desk.agent, file)
        path = own.relative_to(folder).as_posix() if own else file.local_path
        results.append({"path": path, "start": hit.start, "end": hit.end})
    with desk.writing([folder / OWN_LOG]):
        log = desk.open(folder / OWN_LOG)
        log.append(json.dumps({"version": _LOG_VERSION, "date": str(desk.today), "results": results}))
        save([log])


def record_miss(desk: Desk, query: str) -> list[str]:
    """The query stands in a private passage, because the site never shows queries."""
    asked = "<private>`" + " ".join(re.sub("[<>`]", " ", query).split()) + "`</private>"
    observations = desk.open(Layout(desk, desk.agent).file(Layer.OBSERVATIONS))
    if asked.lower() in observations.text.lower():
        return [f"{observations.path} already has this blind spot"]
    note = Note(f"{words_for(query)['blind_spot'].format(asked)} {BLIND_SPOT}")
    return write_note(desk, note, Layer.OBSERVATIONS, force=True)
