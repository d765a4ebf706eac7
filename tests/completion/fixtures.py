"""Fonts to complete. They are Noto Serif or a bent Noto Sans, so the guide is not their twin."""

import numpy as np

import zaozi
from tests.builders import build_test_font, noto
from zaozi.fonts.opening import open_font
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.matching import closeness
from zaozi.glyphs.union import merged

TWENTY = "永和九年岁在春初会于山阴之兰亭修事也群贤"
DONORS = "炊妙河汉林相吃唱你他想念花草明晴好她铜钱说话过远国园"


def serif(chars, change=lambda outline: outline):
    return {char: change(noto("serif").outline(char)) for char in chars}


def completed(folder, glyphs, chars, *, name="out.ttf", build=None, **options):
    """The result of completing a font of `glyphs`, and the font that was written."""
    font = build_test_font(folder / "in.ttf", glyphs, **(build or {}))
    result = zaozi.complete(font, folder / name, chars=chars, overwrite=True, **options)
    return result, open_font(folder / name)


def outline_in(font, char):
    return merged(font.reader.outline(char).scaled(1000 / font.units_per_em))


def about_centre(scale):
    return lambda outline: outline.moved_to((outline.points - (500, 380)) * scale + (500, 380))


def distance(first, second):
    """The mean distance between the like-facing edges of two outlines."""
    edges = Edges.of(first, 8), Edges.of(second, 8)
    near = closeness(*(np.hstack([each.points - 500, 40 * each.normals]) for each in edges))
    return np.mean([np.sqrt(np.abs(2 * near.max(axis))).mean() for axis in (0, 1)])


def size_of(outline):
    return np.ptp(outline.points, axis=0)
