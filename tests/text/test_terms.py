from recallboard.text.terminal import printable
from recallboard.text.terms import terms
from recallboard.text.tokens import estimate_tokens


def test_word_forms_share_a_term_and_stop_words_have_none():
    assert terms("The ferries were Delayed") == terms("ferry delays") == ["ferri", "delay"]


def test_cjk_is_cut_into_pairs_beside_latin_words():
    assert terms("重启nginx服务器") == ["重启", "nginx", "服务", "务器"]


def test_cjk_costs_more_tokens_a_character():
    assert (estimate_tokens("a" * 400), estimate_tokens("潮" * 400), estimate_tokens("я" * 400)) == (100, 400, 200)


def test_control_characters_are_spelt_out():
    assert printable("a\x1b[2J\tb\u202e") == "a<U+001B>[2J\tb<U+202E>"
