import json
import re

import pytest

from support import SOUL, day, write

NOTES = {
    **SOUL,
    "MEMORY.md": "## Werf (2026-03-10)\n\n- Vandaag twaalf kratten verstuurd.\n\n"
    "## Kraan\n\n- De kraan tilt twaalf ton.\n",
    day(2): "- Het hek bleef dicht na de stroomstoring.\n",
    day(9): "- Alweer: de poort opende niet toen de stroom terugkwam.\n",
}


class Reviewer:
    """Answers by rote: every daily item is an episode, and all episodes are one pattern."""

    def __init__(self, cli):
        self.cli, self.prompts = cli, []

    def next(self, *words):
        result = self.cli("review", "--next", "--format", "json", *words)
        assert result.exit_code == 0, result.output
        packet = json.loads(result.stdout)
        self.prompts += [packet["prompt"]] if packet else []
        return packet

    def answer(self, packet, body, *words):
        self.file.write_text(body if isinstance(body, str) else json.dumps({"packet": packet["packet"], **body}))
        return self.cli("review", "--answer", self.file, *(words or ("--by", "rote")))

    def all(self, *words, **answers):
        """`answers` has a function from a packet to its answer for each task that is not to be answered by rote."""
        tasks = []
        while packet := self.next(*words):
            tasks.append(packet["task"])
            assert len(tasks) < 30
            usual = getattr(self, packet["task"], lambda packet: {"skip": True})
            result = self.answer(packet, answers.get(packet["task"], usual)(packet))
            assert result.exit_code == 0, result.output
        return tasks

    def read(self, packet, **episode):
        curated = [item for item in packet["items"] if item["path"].endswith("MEMORY.md")]
        count = {"kind": "event", "fails": ["reusable", "conclusion"], "why": "A zqcount."}
        return {
            "entries": [{"n": [item["n"]], **(count if item["start"] <= 3 else {"kind": "fact"})} for item in curated],
            "episodes": [
                {"n": [item["n"]], "summary": "The zqgate stays shut after a power cut.", **episode}
                for item in packet["items"]
                if item not in curated
            ],
        }

    def group(self, packet, **more):
        known = {"known": "P1"} if re.search(r"^\[P1\]", packet["prompt"], re.MULTILINE) else {"title": "The zqtitle"}
        return {"patterns": [{"n": [item["n"] for item in packet["items"]], **known, **more}]}


@pytest.fixture
def reviewer(cli, root, tmp_path):
    write(root, NOTES)
    made = Reviewer(cli)
    made.file, made.notes = tmp_path / "answer.json", NOTES
    return made


@pytest.fixture
def assessed(analyse):
    """The assessment of the entry that holds some words."""

    def find(words):
        entries = analyse().memory.entry_by_id.values()
        return next(entry.assessment for entry in entries if words in entry.text)

    return find
