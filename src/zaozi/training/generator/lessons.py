"""A font as the generator learns it: its measures, and each glyph's flow from the source."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

import numpy as np

from zaozi import atomic
from zaozi.completion.guide import has_guide
from zaozi.completion.painting.shipped import open_painter
from zaozi.completion.painting.views import CANVAS, sample_view
from zaozi.completion.patterns import GuidePattern
from zaozi.completion.samples import Samples
from zaozi.completion.study import Study
from zaozi.emotion.manner import Manner, blended
from zaozi.errors import ZaoziError
from zaozi.fonts.opening import open_font
from zaozi.fonts.sources import Region
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.raster import Pixels, render
from zaozi.glyphs.steering import flow_between, steered
from zaozi.models import Network
from zaozi.training.characters import split_hanzi
from zaozi.training.corpus import FEWEST_HANZI
from zaozi.workers import one_thread

_VALIDATED = 48


@dataclass(frozen=True)
class Plan:
    """One font's lesson, yet to be prepared."""

    path: Path
    font: Path
    hanzi: int
    seed: int
    """Fonts with the same one learn the same characters, as far as they have them."""


def write_lesson(_: None, plan: Plan) -> None:
    font = open_font(plan.font)
    hanzi = set(filter(has_guide, font.characters))
    if len(hanzi) < FEWEST_HANZI:
        raise ZaoziError(f"{plan.font} has fewer than {FEWEST_HANZI} hanzi.")
    learnt, held_out = split_hanzi(hanzi, plan.seed)
    with one_thread():
        study = Study.of(Samples(font.reader, "".join(sorted(learnt[: plan.hanzi]))), Region.CN)
        training = dict(islice(_flows(study, learnt), plan.hanzi))
        validation = dict(islice(_flows(study, held_out), _VALIDATED))
        eye = Network(open_painter(), "eye")
        codes = [eye(sample_view(study, char, study.studied[char])) for char in study.trusted]
    if not (training and validation):
        raise ZaoziError(f"Too few glyphs in {plan.font} look like their characters.")
    notice = font.licence.copyright
    manner = Manner.of(font.family, plan.font.name, notice, study.style, study.ruled)
    flows, stream = training | validation, io.BytesIO()
    np.savez_compressed(
        stream,
        manner=json.dumps(asdict(manner)),
        region=study.region.value,
        chars="".join(flows),
        flows=np.array(list(flows.values()), np.float16),
        code=np.mean(codes, 0).ravel(),
    )
    atomic.write_file(plan.path, stream.getvalue())


def _flows(study: Study, chars: list[str]) -> Iterator[tuple[str, Floats]]:
    pattern = GuidePattern(study.style.weight, study.region)
    for char in chars:
        if genuine := study.exemplar(char):
            yield char, flow_between(pattern.outline(char), genuine)


class Lesson:
    """A prepared lesson. Its pictures are drawn as they are needed."""

    def __init__(self, plan: Plan) -> None:
        with np.load(plan.path, allow_pickle=False) as stored:
            self.manner = Manner.parsed(json.loads(str(stored["manner"])))
            self.region = Region(str(stored["region"]))
            self.flows = dict(zip(str(stored["chars"]), stored["flows"], strict=True))
            self.code: Floats = stored["code"]
        self._style, self._ruled = blended([self.manner], np.ones(1))
        self._pattern = GuidePattern(self._style.weight, self.region)
        self._samples = Samples(open_font(plan.font).reader, "")
        self._outlines = lru_cache(maxsize=4000)(self._outlines_of)

    def pictures(self, char: str, shift: Floats, *, laid_out: bool) -> tuple[Pixels, Pixels]:
        """The source, with its strokes where the font has them, and the genuine glyph."""
        outlines = self._outlines(char, laid_out)
        source, genuine = (render(each.moved_to(each.points + shift), CANVAS) for each in outlines)
        return source, genuine

    def _outlines_of(self, char: str, laid_out: bool) -> tuple[Outline, Outline]:
        source, flow = self._pattern.outline(char), self.flows[char].astype(float)
        source = steered(source, flow, self._style.stems, self._ruled) if laid_out else source
        return source, self._style.upright(self._samples, char)
