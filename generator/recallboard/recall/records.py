"""What a recall leaves behind when asked to: a line in the log, or a blind spot."""

import json
import re
from collections.abc import Sequence

from recallboard.edit.layout import Layout
from recallboard.edit.notes import Note, write_note
from recallboard.edit.notes.note import words_for
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.storage import save
from recallboard.model.vocabulary import Layer
from recallboard.recall.hits import Hit
from recallboard.recall.passages import BLIND_SPOT
from recallboard.workspace.recalls import OWN_LOG

_LOG_VERSION = 1


def log_recall(opened: OpenWorkspace, hits: Sequence[Hit]) -> None:
    """The query is never kept."""
    folder = opened.root / opened.agent.root
    files = {file.location: file for file in opened.files_of(opened.agent)}
    results = []
    for hit in hits:
        file = files[hit.document.location]
        own = opened.own_path(opened.agent, file)
        path = own.relative_to(folder).as_posix() if own else file.local_path
        results.append({"path": path, "start": hit.start, "end": hit.end})
    with opened.writing([folder / OWN_LOG]):
        log = opened.open(folder / OWN_LOG)
        log.append(json.dumps({"version": _LOG_VERSION, "date": str(opened.today), "results": results}))
        save([log])


def record_miss(opened: OpenWorkspace, query: str) -> list[str]:
    """The query stands in a private passage, because the site never shows queries."""
    asked = "<private>`" + " ".join(re.sub("[<>`]", " ", query).split()) + "`</private>"
    observations = opened.open(Layout(opened, opened.agent).file(Layer.OBSERVATIONS))
    if asked.lower() in observations.text.lower():
        return [f"{observations.path} already has this blind spot"]
    note = Note(f"{words_for(query)['blind_spot'].format(asked)} {BLIND_SPOT}")
    return write_note(opened, note, Layer.OBSERVATIONS, force=True)
