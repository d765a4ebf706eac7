"""The eight emotions, and the words that people use for them."""

from __future__ import annotations

from zaozi.errors import ZaoziError

_OTHER_NAMES = {
    "anger": "angry 愤怒 憤怒 生气 生氣 怒",
    "contempt": "contemptuous 轻蔑 輕蔑 蔑视 蔑視 鄙视 鄙視",
    "disgust": "disgusted 厌恶 厭惡 恶心 噁心 嫌弃 嫌棄",
    "fear": "afraid fearful scared 恐惧 恐懼 害怕 惧 懼",
    "happiness": "happy joy 快乐 快樂 高兴 高興 开心 開心 喜悦 喜悅 幸福 喜",
    "neutral": "calm 中性 平静 平靜 中立",
    "sadness": "sad 悲伤 悲傷 伤心 傷心 难过 難過 悲哀 悲 哀",
    "surprise": "surprised 惊讶 驚訝 惊喜 驚喜 吃惊 吃驚 惊奇 驚奇 惊 驚",
}
EMOTIONS = tuple(_OTHER_NAMES)
CHINESE = dict(
    zip(EMOTIONS, ("愤怒", "轻蔑", "厌恶", "恐惧", "快乐", "平静", "悲伤", "惊讶"), strict=True)
)
EXPRESSIONS = tuple(emotion for emotion in EMOTIONS if emotion != "contempt")
"""Those that FER2013 tells apart in a face."""
NEUTRAL = "neutral"
EMOTION_OF = {
    word: emotion for emotion, words in _OTHER_NAMES.items() for word in (emotion, *words.split())
}


def emotion_named(word: str) -> str:
    """
    >>> emotion_named("Happy"), emotion_named(" 惊讶")
    ('happiness', 'surprise')
    """
    try:
        return EMOTION_OF[word.strip().casefold()]
    except KeyError:
        choices = ", ".join(EMOTIONS)
        raise ZaoziError(f"There is no emotion {word.strip()!r}. Choose from {choices}.") from None
