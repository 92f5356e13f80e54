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


def test_accents_case_and_unicode_form_make_no_difference():
    assert (
        terms("Café Zürich Łódź STRASSE") == terms("cafe\u0301 zurich lodz straße") == terms("cafe zurich lodz strasse")
    )
    assert terms("か\u3099す") == ["がす"] != terms("かす")


def test_languages_named_with_signs_stay_apart():
    assert len({*terms("C++"), *terms("C#"), *terms("C"), *terms("F#")}) == 4
    assert terms("c++17 and PR#12") == [*terms("C++"), "17", "pr", "12"]


def test_vowel_signs_stay_in_their_word():
    assert terms("हिन्दी भाषा") == ["हिन्दी", "भाषा"]
