import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zaozi.hanzi.texts import read_characters, wanted_characters


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "# 永\r\n// 𠮷，"),
        ("a.json", r'{"a": ["\u6C38\ud842\udfb7", {"\uff0c": 1}]}'),
        ("a.json", r'{"lone": "\ud842\u6c38", "path": "C:\\u548c\\\ud842\udfb7，"}'),
        ("a.JSON", '// 注释 it\'s\n{"a": "http://永", /* 注\n释 */ "b": "\\"/*𠮷*/，",}'),
        ("a.json5", "{a: '永//𠮷，'} // 注释"),
        ("a.jsonl", '{"a": "永"}\n{"a": "\\ud842\\udfb7，"}\n'),
        ("a.po", '# 注释\nmsgid "a"\nmsgstr ""\n"永#𠮷，"\n\n#~ msgstr "过时"\n'),
        ("a.po", 'msgid "a"\nmsgstr "\\346\\260\\270\\360\\240\\256\\267，"\n'),
        ("a.csv", 'id;text\n1;"永\n""𠮷"""\n#2;，\n'),
        ("a.xml", "<s>&#27704;&#x20BB7;&#xFF0C;&amp;#21644;</s>"),
        ("a.yaml", r'a: "\u6c38\U00020BB7\u{ff0c} \U00FFFFFF"'),
    ],
)
def test_each_format_gives_the_characters_it_shows(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert wanted_characters(read_characters(tmp_path / name)) == set("永𠮷，")


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.text("永𠮷あ，u6c38\\\"'/*\n😀")), st.booleans())
def test_json_reads_as_its_parser_reads_it(tmp_path_factory, strings, escaped):
    path = tmp_path_factory.getbasetemp() / "strings.json"
    path.write_bytes(json.dumps(strings, ensure_ascii=escaped).encode())
    assert wanted_characters(read_characters(path)) == wanted_characters("".join(strings))


def test_emoji_latin_controls_and_selectors_are_passed_over():
    text = "Hi é Ａ１ 😀👍🏽❤\ufe0f 葛\U000e0100\r\n\t\u3000\u200b\ufeff\ue000한"
    assert wanted_characters(text) == {"葛"}


def test_hanzi_punctuation_kana_and_bopomofo_are_wanted():
    text = "永㐀𠮷\U00030ede\uf900〇々。“—·…！あアーㄅ"
    assert wanted_characters(text) == set(text)


def test_decomposed_kana_asks_for_the_composed_one():
    assert wanted_characters("か\u3099") == set("かが")
