import random
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zaozi.errors import ZaoziError
from zaozi.hanzi import textfiles
from zaozi.hanzi.charsets import charset, is_hanzi
from zaozi.hanzi.textfiles import read_text

SIMPLIFIED = "我们的游戏需要一种字体，可是它缺少很多常用的汉字。请把这些文字补全，然后重新安装。\n"
TRADITIONAL = "我們的遊戲需要一種字體，可是它缺少很多常用的漢字。請把這些文字補全，然後重新安裝。\n"
JAPANESE = "このゲームには新しいフォントが必要ですが、よく使う漢字がたくさん足りません。\n"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("texts") / "字表.txt"

    def save(data):
        path.write_bytes(data)
        return path

    return save


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SIMPLIFIED, name) for name in ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gbk"]),
        ("\ufeff" + SIMPLIFIED, "utf-16-be"),
        ("\ufeff" + SIMPLIFIED, "gb18030"),
        (TRADITIONAL, "big5"),
        (JAPANESE, "shift_jis"),
        (JAPANESE, "euc_jp"),
        ("", "utf-8"),
    ],
)
def test_prose_is_read_in_any_encoding(saved, text, encoding):
    assert read_text(saved(text.encode(encoding))) == text.removeprefix("\ufeff")


@pytest.mark.parametrize("size", [3, 10, 200, 3000])
@pytest.mark.parametrize("separator", ["", "\r\n", "，"])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [("gb2312", "gbk"), ("gbk", "gbk"), ("big5", "big5"), ("jis", "sjis"), ("jis", "euc_jp")],
)
def test_a_bare_list_is_read_rightly_or_asked_about(saved, name, encoding, separator, size):
    hanzi = sorted(filter(is_hanzi, charset(name)))
    text = separator.join(random.Random(size).sample(hanzi, size))
    path = saved(text.encode(encoding))
    try:
        assert read_text(path) == text
    except ZaoziError as error:
        assert "--encoding" in str(error)
    assert read_text(path, encoding) == text


def test_the_question_shows_how_each_encoding_reads(saved):
    with pytest.raises(ZaoziError, match=r"字表\.txt.*--encoding gb18030 reads 椭蓖柏谛靓俜"):
        read_text(saved("椭蓖柏谛靓俜代薰夷娴".encode("gbk")))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\ufeff")))
def test_chinese_text_in_utf8_is_always_read(saved, noise):
    assert read_text(saved(f"{noise}永".encode())) == f"{noise}永"


@pytest.mark.parametrize("start", ["BM", "MZ", '<meta charset="gbk">', "\x1b[1m", "a" * 300_000])
def test_utf8_is_not_mistaken_for_what_it_starts_like(saved, start):
    assert read_text(saved(f"{start}永和".encode())).endswith("永和")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_named_encoding_does_not_spoil_a_unicode_file(saved, encoding):
    assert read_text(saved("永和".encode(encoding)), "gbk") == "永和"


def test_a_named_encoding_settles_gbk_that_is_also_utf8(saved):
    assert read_text(saved("模".encode("gbk")), "gbk") == "模"


@pytest.mark.parametrize("damage", [lambda data: data[:-2], lambda data: data + b"\xff" + data])
def test_damaged_utf8_is_refused(saved, damage):
    with pytest.raises(ZaoziError, match="--encoding"):
        read_text(saved(damage(SIMPLIFIED.encode())))


@pytest.mark.parametrize("encoding", ["klingon", "base64", "utf-8"])
def test_a_wrong_encoding_is_named(saved, encoding):
    with pytest.raises(ZaoziError, match=encoding):
        read_text(saved(SIMPLIFIED.encode("gbk")), encoding)


@pytest.mark.parametrize("encoding", [None, "gbk"])
@pytest.mark.parametrize("member", ["xl/workbook.xml", "word/document.xml"])
def test_an_office_file_is_refused(tmp_path, member, encoding):
    with zipfile.ZipFile(tmp_path / "strings", "w") as archive:
        archive.writestr(member, SIMPLIFIED)
    with pytest.raises(ZaoziError, match="strings is not a text file"):
        read_text(tmp_path / "strings", encoding)


def test_a_missing_file_a_folder_and_a_huge_file_are_named(tmp_path, saved, monkeypatch):
    with pytest.raises(ZaoziError, match=r"Cannot read .*none\.txt"):
        read_text(tmp_path / "none.txt")
    with pytest.raises(ZaoziError, match="Cannot read"):
        read_text(tmp_path)
    monkeypatch.setattr(textfiles, "SIZE_LIMIT", 2**20)
    with pytest.raises(ZaoziError, match="larger than 1 MB"):
        read_text(saved(b"a" * (2**20 + 1)))
