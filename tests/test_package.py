import pytest

import zaozi


@pytest.mark.parametrize("name", zaozi.__all__)
def test_every_public_name_loads(name):
    assert name in dir(zaozi)
    assert getattr(getattr(zaozi, name), "__name__", "__version__") == name


def test_another_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="compleet"):
        _ = zaozi.compleet
