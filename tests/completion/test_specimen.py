from zaozi.completion.specimen import Passage, passages
from zaozi.hanzi.charsets import charset


def test_a_whole_set_gets_prose_without_gaps_and_a_sample_of_the_rest():
    own = set("永和九年")
    *prose, doubtful, spread = passages(sorted(charset("gb2312") - own, reverse=True), own)
    assert [passage.title for passage in prose] == ["Simplified Chinese"] * 3
    assert all(set(passage.text) <= charset("gb2312") for passage in [*prose, doubtful, spread])
    assert max(charset("gb2312")) in doubtful.text
    assert min(spread.text.translate(dict.fromkeys(map(ord, own)))) < "\u5200"


def test_each_region_gets_prose_in_its_own_language():
    for name, language in [("big5", "Traditional Chinese"), ("jis", "Japanese")]:
        first = passages(sorted(charset(name)), set())[0]
        assert first.title == language
        assert set(first.text) <= charset(name)


def test_a_few_rare_characters_are_set_among_the_fonts_own():
    assert passages("齉鬱", charset("gb2312")) == [Passage("The least certain", "清晨齉小镇鬱还没")]


def test_a_redrawn_character_does_not_keep_itself_company():
    assert passages("永", set("永和A")) == [Passage("The least certain", "和和永和和")]


def test_nothing_new_gives_no_text():
    assert passages([], charset("gb2312")) == []
