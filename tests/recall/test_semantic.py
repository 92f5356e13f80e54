import json
from importlib.util import find_spec

import pytest

from recallboard.recall.search import vector_cache
from recallboard.recall.search.semantic import Embedder
from support import contents, day, write

pytestmark = pytest.mark.skipif(not find_spec("sentence_transformers"), reason="needs the extra `semantic`")

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
FILES = {
    "MEMORY.md": "- Dogs travel free on the upper deck.\n- Pier 3 is shallow.\n- The database runs PostgreSQL.\n",
    "memory/2026-01-05.md": "- A puppy came aboard the boat today.\n- Printed the timetable.\n- Ordered till rolls.\n",
    day(19): "- Painted the gangway.\n- Paid the fuel invoice.\n",
}


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(vector_cache, "user_cache_path", lambda name: tmp_path / "cache")


def test_meaning_finds_what_words_miss_and_tiers_still_hold(cli, root):
    before = contents(write(root, FILES))

    def recalled(query, *words):
        return [
            (hit["path"], hit["start"]) for hit in json.loads(cli("recall", query, "--format", "json", *words).stdout)
        ]

    assert recalled("pets riding ferries") == []
    assert recalled("pets riding ferries", "--model", MODEL) == [("MEMORY.md", 1), ("memory/2026-01-05.md", 1)]
    assert recalled("baroque counterpoint", "--model", MODEL) == []
    assert contents(root) == before


def test_a_folder_is_a_model_too_and_texts_are_embedded_once(tmp_path, monkeypatch):
    Embedder(MODEL)._model.save(str(tmp_path / "model"))
    texts = ["Dogs travel free.", "Pier 3 is shallow."]
    first = Embedder(str(tmp_path / "model")).similarities("pets", texts)
    again, embedded = Embedder(str(tmp_path / "model")), []
    encode = again._encode
    monkeypatch.setattr(again, "_encode", lambda batch, kind: embedded.extend(batch) or encode(batch, kind))
    assert again.similarities("pets", [*texts, "New."])[:2] == pytest.approx(first)
    assert first[0] > first[1]
    assert embedded == ["pets", "New."]


@pytest.mark.parametrize(("model", "code"), [("./absent", 2), ("memory", 3)])
def test_what_is_no_model_is_a_clear_error(cli, root, model, code):
    write(root, FILES)
    result = cli("recall", "pets", "--model", model)
    assert result.exit_code == code
    assert model in result.stderr
