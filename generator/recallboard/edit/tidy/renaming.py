"""Follows a rename that git is sure of, in the line that names the old path."""

import re
from collections.abc import Iterable

from recallboard.edit.changes import Changes
from recallboard.model.findings import Finding
from recallboard.model.memory import Memory


def follow_renames(changes: Changes, memory: Memory, findings: Iterable[Finding]) -> list[str]:
    """Returns a line on each. No line is added or removed, and the archive keeps each as it was."""
    done = []
    for finding in (finding for finding in findings if finding.renamed):
        (old, new), document, number = finding.renamed, memory.by_path[finding.path], finding.line
        whole_path = re.compile(rf"(?<![\w./-]){re.escape(old)}(?![\w/-]|\.\w)", re.ASCII)
        for copy in changes.copies(document):
            line = copy.file.line(number)
            if whole_path.search(line) and copy.file.is_intact(number, number) and not copy.file.is_read_only:
                changes.keep(copy, document, None, (number, number), "A file that it names was renamed.")
                copy.file.replace(number, number, [new.join(whole_path.split(line))])
                done.append(f"{changes.first_place(document, number)}: {old} is now {new}")
    return list(dict.fromkeys(done))
