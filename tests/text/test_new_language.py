"""A folder of word lists is all that a language needs."""

import json
import shutil
import subprocess
import sys

from recallboard.text.lexicon import lists
from support import write

GERMAN = {
    "language.toml": """
name = "German"
common = ["der", "die", "das", "den", "dem", "und", "ist", "nicht", "vor", "am", "im", "wird", "wenn", "sein"]
stop = ["der", "die", "das", "den", "dem", "und", "ist", "vor", "am", "im", "sein"]
abbreviations = ["z.b"]
""",
    "cues.toml": """
rule = ["niemals", "immer"]
condition = ["vor", "wenn"]
moment = ["heute"]
mishap = ["abgestürzt"]
standing = ["ist", "läuft"]
decided = ["beschlossen"]
""",
    "trouble.toml": 'failure = ["abgestürzt"]',
    "topics.toml": 'lessons = ["lektionen"]',
    "general.toml": 'words = ["sorgfältig"]',
    "dates.toml": r"""
months = ["januar", "februar", "märz", "april", "mai", "juni", "juli", "august", "september", "oktober"]
forms = ['{day}\. {month name} {year}']
""",
}
MEMORY = """\
## Lektionen (5. März 2026)

- Niemals den Fahrplan vor dem Export ändern, z.B. Preise in `fares.csv`.
- Immer sorgfältig sein.

## Betrieb

- Der Drucker ist heute abgestürzt.
- Die Kasse läuft im Hafen von Kiel.
- Wir haben beschlossen, die Preise im Winter zu senken.
"""
SCRIPT = """
import json, sys
from datetime import date
from pathlib import Path
from recallboard.text.lexicon import lists
lists._DATA = Path(sys.argv[1])
from recallboard.config import Settings
from recallboard.pipeline import Run
(document,) = Run([Path(sys.argv[2])], Settings(as_of=date(2026, 3, 20))).memory.documents
print(json.dumps([
    [e.language, e.assessment.kind, " ".join(v.outcome for v in e.assessment.verdicts), len(e.sentences),
     e.is_trouble, e.assessment.is_decision]
    for e in document.entries
]))
"""


def test_german_needs_no_code(tmp_path):
    data = shutil.copytree(lists._DATA, tmp_path / "data")
    write(data / "de", GERMAN)
    workspace = write(tmp_path / "agent", {"MEMORY.md": MEMORY})
    run = subprocess.run([sys.executable, "-c", SCRIPT, data, workspace], capture_output=True, text=True, check=True)
    assert json.loads(run.stdout) == [
        ["de", "lesson", "pass pass pass pass pass", 1, False, False],
        ["de", "lesson", "pass pass fail fail pass", 1, False, False],
        ["de", "event", "fail fail na pass fail", 1, True, False],
        ["de", "fact", "pass na na pass fail", 1, False, False],
        ["de", "fact", "pass na na pass fail", 1, False, True],
    ]
