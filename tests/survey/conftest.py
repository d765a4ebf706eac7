import pytest

from tests.builders import build_test_font
from zaozi import survey
from zaozi.emotion.names import EMOTIONS
from zaozi.survey.creating import TEXT


@pytest.fixture(scope="session")
def ten_fonts(tmp_path_factory):
    """Each is named after an emotion too, so that they can be evaluated."""
    folder = tmp_path_factory.mktemp("字体")
    for number, emotion in enumerate((EMOTIONS * 2)[:10], 1):
        build_test_font(folder / f"{number:02}-{emotion}.ttf", TEXT.replace("\n", ""))
    return folder


@pytest.fixture
def new_survey(ten_fonts, tmp_path):
    """Every answer in the tests is made up, and is marked so."""

    def new_survey(kind="mapping", name="问卷", **options):
        path = tmp_path / f"{name}.survey"
        survey.create(ten_fonts, path, kind=kind, **{"synthetic": True} | options)
        return path

    return new_survey
