import json

from tests.emotion.photos import astronaut, saved


def test_it_says_what_it_saw_and_the_mix_it_used(run, tmp_path):
    photo = saved(astronaut(), tmp_path / "face.jpg")
    outcome = run("emote", "--photo", photo, "--text", "乐", "-o", tmp_path / "a.png")
    assert outcome.status == 0
    for start in ("In the face: happiness", "Mix: happiness", "Styles: ZCOOL KuaiLe"):
        assert start in outcome.out


def test_json(run, tmp_path):
    mix = ["--mix", "愤怒=3", "--mix", "fear=1", "--strength", "0.5"]
    outcome = run("emote", *mix, "--text", "永", "-o", tmp_path / "a.svg", "--json")
    record = json.loads(outcome.out)
    assert record["mix"] == {"anger": 0.375, "fear": 0.125, "neutral": 0.5}
    assert (record["share_generated"], record["glyphs"][0]["char"]) == (1, "永")


def test_an_unknown_emotion_is_one_line(run, tmp_path):
    outcome = run("emote", "--mix", "love", "-o", tmp_path / "a.ttf")
    assert (outcome.status, outcome.err.count("\n")) == (
        1,
        1,
    ) and "no emotion 'love'" in outcome.err
