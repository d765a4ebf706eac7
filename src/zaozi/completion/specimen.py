"""Running text in which a proof shows new glyphs among a font's own."""

from __future__ import annotations

from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import cycle, islice

from zaozi.hanzi.charsets import is_hanzi

_PARAGRAPHS = {
    "Simplified Chinese": (
        "清晨，小镇还没有完全醒来，河边的印刷厂已经亮起了灯。老师傅从铁架上挑选铅字，"
        "一个一个排进木盘，动作不紧不慢。他说：“好的字体应该让读者忘记它的存在，只记得故事。”"
        "学徒点点头，继续检查昨天的样张，发现标题里缺了两个字，只好请人连夜补刻。",
        "汉字虽然数量庞大，却由几百种部件组成。设计师先确定横竖的粗细、转角的方圆和重心的高低，"
        "再把偏旁拆开、调整、重新搭配。笔画简单的要显得饱满，结构复杂的要留出空隙；"
        "这样，无论写新闻、电视广告还是游戏对话，整页文字才会颜色均匀，节奏顺畅。",
        "傍晚，我们骑车穿过热闹的菜市场。摊上摆满鲜鱼、鸡蛋、萝卜和葡萄，蒸笼冒着白汽，"
        "锅里飘出炒栗子的香味。远处传来钟声，燕子掠过屋檐，晚霞把玻璃窗染成橘红色。"
        "谁还愿意赶路呢？不如坐下喝碗热汤，等月亮爬上树梢！",
    ),
    "Traditional Chinese": (
        "雨停以後，舊書店的老闆把門推開，讓陽光照進狹窄的走廊。架上擺著歷史、醫學與戲劇，"
        "還有幾冊發黃的辭典。他對顧客說：「這些書雖然舊，裡頭的聲音卻總是新鮮的。」",
    ),
    "Japanese": (
        "駅前の図書館で、古い活字の見本帳を見つけた。細い横線と太い縦線が静かに並び、"
        "ページをめくるたびに紙の匂いが広がる。窓の外では、桜の花が風に揺れていた。",
    ),
}
_LEAST_COVERED = 0.97
"""A paragraph with more gaps than this allows would show the gaps and not the font."""
_NEW_IN_A_LINE = 40
_OWN_BETWEEN = 2


@dataclass(frozen=True)
class Passage:
    """A piece of text and what it shows."""

    title: str
    text: str


def passages(new: Sequence[str], own: Set[str]) -> list[Passage]:
    """Text for the characters in `new`, which come least certain first, and those in `own`."""
    added = set(new)
    prose = [
        Passage(language, text)
        for language, texts in _PARAGRAPHS.items()
        for text in texts
        if not added.isdisjoint(text)
        and sum(char in added or char in own for char in text) >= _LEAST_COVERED * len(text)
    ]
    # Prose holds no rare characters, and a job may add nothing else.
    doubtful, rest = new[:_NEW_IN_A_LINE], new[_NEW_IN_A_LINE:]
    spread = rest[:: max(1, len(rest) // _NEW_IN_A_LINE)][:_NEW_IN_A_LINE]
    company = _company(own - added)
    return prose + [
        Passage(title, _interleaved(chars, company))
        for title, chars in [("The least certain", doubtful), ("A spread of the rest", spread)]
        if chars
    ]


def _company(own: Set[str]) -> list[str]:
    """The font's own hanzi, everyday ones first."""
    prose = "".join(text for texts in _PARAGRAPHS.values() for text in texts)
    return [
        char for char in dict.fromkeys([*prose, *sorted(own)]) if char in own and is_hanzi(char)
    ]


def _interleaved(new: Sequence[str], company: Sequence[str]) -> str:
    """
    >>> _interleaved("甲乙", "一二三")
    '一二甲三一乙二三'
    """
    own = cycle(company)
    return "".join("".join(islice(own, _OWN_BETWEEN)) + char for char in [*new, ""])
