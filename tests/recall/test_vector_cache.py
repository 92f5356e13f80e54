import pytest

from recallboard.recall.search import vector_cache
from recallboard.recall.search.vector_cache import VectorCache


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(vector_cache, "user_cache_path", lambda name: tmp_path / name)
    return VectorCache("model")


def test_it_keeps_vectors_by_model_and_no_text(cache):
    cache.put({"the capstan": b"1234", "the winch": b"12"})
    assert cache.get(["the capstan", "the winch", "the ramp"], 4) == {"the capstan": b"1234"}
    assert VectorCache("another").get(["the capstan"], 4) == {}
    assert b"capstan" not in cache.location.read_bytes()


def test_a_corrupt_cache_starts_again(cache):
    cache.put({"the capstan": b"1234"})
    cache.location.write_bytes(b"not a database" * 100)
    assert cache.get(["the capstan"], 4) == {}
    cache.put({"the capstan": b"1234"})
    assert cache.get(["the capstan"], 4)


def test_a_cache_that_cannot_be_made_is_only_empty(cache, tmp_path):
    (tmp_path / "recallboard").write_text("in the way")
    cache.put({"the capstan": b"1234"})
    assert cache.get(["the capstan"], 4) == {}
