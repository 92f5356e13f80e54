import pytest

from recallboard.text.shortening import shorten


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tie the bow up", "Tie the bow up"),
        ("Tie the bow, then the stern", "Tie the bow…"),
        ("A harbourmastersoffice", "A harbourmast…"),
        ("先系好船头的缆绳再系船尾，然后熄火", "先系好船头的缆绳再系船尾…"),
    ],
)
def test_text_is_cut_at_a_near_gap_without_loose_punctuation(text, expected):
    assert shorten(text, 14) == expected
