from game.master.lines import one_line


def test_words_stay_apart_and_what_cannot_be_shown_goes():
    assert one_line(" a frozen\nsea\tto the \x00 nor\u202eth\ud800 ") == "a frozen sea to the north"
    assert one_line(7) == ""
