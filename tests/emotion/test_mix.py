import pytest
from hypothesis import given
from hypothesis import strategies as st

from zaozi import ZaoziError
from zaozi.emotion.mix import guided, mix_of, strengthened
from zaozi.emotion.names import EMOTION_OF, EMOTIONS

weights = st.dictionaries(st.sampled_from(EMOTIONS), st.floats(0.001, 1000), min_size=1)


@given(weights)
def test_a_typed_mix_keeps_its_proportions(asked):
    mix = mix_of(", ".join(f"{emotion} = {weight:f}" for emotion, weight in asked.items()))
    total = sum(asked.values())
    assert mix == pytest.approx({name: weight / total for name, weight in asked.items()}, rel=1e-2)


@given(weights)
def test_guidance_keeps_the_top_two_in_their_ratio(probabilities):
    top = sorted(probabilities.values(), reverse=True)[:2]
    assert list(guided(probabilities).values()) == pytest.approx([p / sum(top) for p in top])


@given(weights, st.floats(0, 1.5))
def test_any_strength_adds_up_to_one(asked, strength):
    assert sum(strengthened(mix_of(asked), strength).values()) == pytest.approx(1)
    assert strengthened(mix_of(asked), 0) == {"neutral": 1}


@given(st.text() | st.lists(st.sampled_from([*EMOTION_OF, *"=,%+ .-e019", "nan"])).map("".join))
def test_any_text_is_a_mix_or_one_error(text):
    try:
        assert sum(mix_of(text).values()) == pytest.approx(1)
    except ZaoziError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize(
    "typed",
    [
        "快乐＝０．７５，惊讶＝０．２５",
        "Happy: 75 %; surprised: 25 %",
        "高興=3、驚訝=1",
        "喜=1 惊=1 喜=2,",
    ],
)
def test_mixes_as_people_type_them(typed):
    assert mix_of(typed) == {"happiness": 0.75, "surprise": 0.25}


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("hapiness=1", "no emotion 'hapiness'"),
        ("anger=-1,fear=2", "0 or more"),
        ("anger=nan", "0 or more"),
        ("anger=inf", "finite"),
        ("anger=0", "some emotion"),
        ("", "some emotion"),
        ("anger,fear=0.3", "each emotion"),
        ("anger=0,7", "each emotion"),
    ],
)
def test_an_unclear_mix_is_refused(typed, message):
    with pytest.raises(ZaoziError, match=message):
        mix_of(typed)
