import pytest

from recallboard.recall.search import fused, may_match, rank_by_words

OTHERS = ["Painted the gangway.", "Ordered life jackets.", "今天打印了时刻表。"]


def found(query, *texts, synonyms=()):
    scores = rank_by_words(query, [*texts, *OTHERS], synonyms).relevant()
    return sorted(scores, key=lambda position: -scores[position])


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("renewing certificates", "Certificate renewal is due."),
        ("broke", "The ramp is broken."),
        ("db outage", "The database had some downtime."),
        ("authent", "Authentication is by card."),
        ("check list", "See the checklist."),
        ("сертификаты", "Срок сертификата истёк."),
        ("如何续期证书", "证书每季度续期一次。"),
        ("茶", "绿茶要冷藏。"),
        ("备份", "The backup runs at night."),
        ("タイムアウト", "APIがタイムアウトした。"),
        ("IT", "Ask IT."),
    ],
)
def test_forms_synonyms_and_scripts_match(query, text):
    assert found(query, text) == [0]


def test_synonyms_are_tried_only_on_a_miss():
    assert found("error", "A bug.", "An error.") == [1]
    assert found("error", "A bug.") == [0]


def test_a_phrase_may_be_a_synonym():
    assert found("ro-ro", "The car ferry is late.", "The car is late.", synonyms=[("ro-ro", "car ferry")]) == [0]


def test_rare_terms_and_short_texts_rank_higher():
    assert found("capstan", "The capstan stands by the long wall of the old shed.", "Oil the capstan.") == [1, 0]


@pytest.mark.parametrize("query", ["zeppelin", "zeppelin hangar gangway", "?!", ""])
def test_too_little_in_common_is_a_miss(query):
    assert found(query) == []


def test_fusion_admits_by_either_measure_and_prefers_both():
    ranking = rank_by_words("capstan", ["Capstan.", "Oil the capstan.", "Grease the winch.", *OTHERS])
    scores = fused(ranking, [0.05, 0.8, 0.75, 0.1, 0.1, 0.1])
    assert set(scores) == {0, 1, 2}
    assert max(scores, key=scores.get) == 1
    assert fused(rank_by_words("zeppelin", OTHERS), [0.2, 0.1, 0.1]) == {}


@pytest.mark.parametrize("query", ["capstans", "check list", "时刻表", "it"])
def test_texts_that_cannot_match_are_ruled_out_without_changing_a_rank(query):
    texts = ["Oil the capstan.", "The checklist is done.", "It rained.", *OTHERS]
    likely = may_match(query, texts)
    assert [position for position, kept in enumerate(likely) if kept] == list(rank_by_words(query, texts).matches)
    assert sum(likely) == 1
