"""Glyphs with a planted fault, made with no help from the check that is to find it."""

import numpy as np

from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.raster import render, values_at
from zaozi.glyphs.strokes import Strokes
from zaozi.glyphs.union import merged

LOOKALIKES = """
己已 已巳 未末 土士 日目 大太 大犬 王玉 王主 木本 木禾 白自 白百 今令 免兔 刀刃 力刀 人入
干于 干千 天夫 田由 由甲 甲申 戊戌 戌戍 析折 休体 住往 侍待 持特 拔拨 徽微 晴睛 清请 喝渴
幕暮 墓慕 辨辩 壁璧 治冶 准淮 冷泠 酒洒 哀衰 衰衷 季李 字宇 官宫 客容 若苦 茶荼 菅管 刺剌
侯候 即既 抒扦 籍藉 栗粟 挺梃 坏环 仕任 伐代 问间 旦且 贝见 乌鸟 历厉 良艮 码玛 往柱 快块
池地 明朋 使便 何伺 味昧 枝技 社杜 险检 除涂
"""
"""Pairs of characters that differ in a stroke or a small component."""

_ONE_STROKE = (250, 1800)
"""The edge length of a loose piece of ink that passes for a stroke: from a dot to a long bar."""


def _loose_strokes(outline: Outline) -> tuple[Strokes, list[int]]:
    pieces = Strokes.of(outline)
    lengths = np.bincount(pieces.edges.groups, pieces.edges.lengths)
    solid = np.bincount(pieces.of_contour) == 1
    fits = solid & (lengths > _ONE_STROKE[0]) & (lengths < _ONE_STROKE[1])
    return pieces, np.flatnonzero(fits).tolist()


def lose_stroke(outline: Outline, random: np.random.Generator) -> Outline | None:
    """The glyph without one of its loose strokes, if it has one."""
    pieces, loose = _loose_strokes(outline)
    if not loose or len(pieces) < 2:
        return None
    return pieces.outline_of(~(1 << int(random.choice(loose))))


def add_stroke(outline: Outline, other: Outline, random: np.random.Generator) -> Outline | None:
    """The glyph with a loose stroke of another, somewhere in its box where most of it shows."""
    pieces, loose = _loose_strokes(other)
    if not loose:
        return None
    stroke = pieces.outline_of(1 << int(random.choice(loose)))
    ink, edge = render(outline, 128), Edges.of(stroke).points
    low, high = outline.box[:2] - stroke.box[:2], outline.box[2:] - stroke.box[2:]
    for shift in low + (high - low) * random.random((30, 2)):
        if (values_at(ink, edge + shift) > 0).mean() < 0.25:
            return merged(Outline.join([outline, stroke.moved_to(stroke.points + shift)]))
    return None
