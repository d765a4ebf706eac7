import pytest

from tests.builders import build_test_font
from tests.completion.fixtures import DONORS, serif

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="session")
def small_font(tmp_path_factory):
    return build_test_font(
        tmp_path_factory.mktemp("字体") / "宋.ttf", serif(DONORS), family=HOSTILE
    )
