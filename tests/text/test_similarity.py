import pytest

from recallboard.text.bm25 import Bm25
from recallboard.text.similarity import TfIdf, containment, cosine, jaccard


def test_set_measures():
    assert (jaccard({"a", "b"}, {"b", "c"}), containment({"a"}, {"a", "b"})) == (1 / 3, 1)
    assert jaccard(set(), set()) == containment(set(), {"a"}) == 0


def test_a_rare_term_in_common_counts_for_more():
    weights = TfIdf([{"ferry", f"pier{number}"} for number in range(50)])
    query, rare, common = (
        weights.vector(dict.fromkeys(text.split(), 1)) for text in ("ferry pier1", "tide pier1", "tide ferry")
    )
    assert cosine(query, query) == pytest.approx(1)
    assert cosine(query, rare) > cosine(query, common) > 0


def test_bm25_prefers_rare_terms_and_short_texts():
    index = Bm25(text.split() for text in ("ferry tide", "ferry", "ferry fare fare fare", "bus"))
    scores = index.scores(["ferry", "tide"])
    assert sorted(scores, key=scores.get, reverse=True) == [0, 1, 2]
