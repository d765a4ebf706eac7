import pytest

from zaozi.errors import ZaoziError
from zaozi.hanzi.charsets import charset
from zaozi.hanzi.request import Request, requested


def test_sets_text_and_files_add_up(tmp_path):
    (tmp_path / "a.txt").write_bytes("齉 b".encode())
    (tmp_path / "b.json").write_bytes(rb'"\ud842\udfb7"')
    request = requested(["GB-2312", "gb2312"], "鬱a😀", sorted(tmp_path.iterdir()))
    assert request.wanted == charset("gb2312") | set("鬱齉𠮷")
    assert request.mentioned == request.wanted | set('a😀 b"')
    assert request.charsets == ("gb2312",)
    assert request.notes == ()


def test_nothing_asked_for_is_empty():
    assert requested() == Request(frozenset(), frozenset(), (), ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_the_same_list_in_any_encoding_is_the_same_request(tmp_path, encoding):
    text = "永，和，九，年，岁，在，癸，丑，暮，春，之，初。\r\n"
    (tmp_path / "list.txt").write_bytes(text.encode(encoding))
    assert requested(chars_files=[tmp_path / "list.txt"]) == requested(chars=text)


def test_one_name_or_path_is_not_taken_letter_by_letter(tmp_path):
    (tmp_path / "a.txt").write_bytes("齉".encode())
    assert requested("jis", "", str(tmp_path / "a.txt")).wanted == charset("jis") | {"齉"}


def test_a_text_that_asks_for_nothing_is_noted(tmp_path):
    (tmp_path / "short.txt").write_bytes("模".encode("gbk"))  # also valid UTF-8, for ģ
    typed, read = requested(chars="abc", chars_files=[tmp_path / "short.txt"]).notes
    assert "no Chinese characters" in typed
    assert "short.txt" in read
    assert "--encoding" in read


def test_text_that_the_terminal_garbled_is_refused():
    with pytest.raises(ZaoziError, match="--chars-file"):
        requested(chars="永".encode("gbk").decode("ascii", "surrogateescape"))
