import unicodedata

import pytest

from recallboard.text.lexicon.cues import Lexicon, cues_in


@pytest.mark.parametrize("text", ["The export segfaulted", "The feed returned 503", "Disk was full", "Sync timed out"])
def test_trouble(text):
    assert "trouble" in cues_in(text)


@pytest.mark.parametrize(
    "text", ["Imported with no errors", "Sold 503 tickets", "Set the timeout to 30", "Failures: 0"]
)
def test_trouble_that_is_denied_or_only_a_number_is_none(text):
    assert not [name for name in cues_in(text) if name == "trouble" or name.startswith("fault:")]


def test_a_phrase_hides_its_words_only_within_its_group():
    lexicon = Lexicon({"long": ["was down"], "short": ["down"], "neutral": ["sat down"]}, {"other": ["down"]})
    assert lexicon.scan("it was down") == {"long": ("was down",), "other": ("down",)}
    assert lexicon.scan("we sat down") == {"neutral": ("sat down",)}


def test_decomposed_text_has_the_same_cues():
    assert cues_in(unicodedata.normalize("NFD", "必ず確認する"), "ja")["rule"] == ("必ず",)
