"""Puts right the usual misspellings of the words that dates, times and head counts rest on."""

from functools import lru_cache

from rapidfuzz.distance import OSA

# Shorthand, tones on the wrong letter, and the keys of a Telex keyboard that was switched off.
_WRITTEN_AS = {
    "người": "ngừoi nguời ngưòi ngươi ngườ nguoif nguwowif nguowif ngưới ngừi nguoii",
    "tối": "tói tôí toois tois",
    "chiều": "chìu chiêù chièu chieeuf chieuf",
    "sáng": "sangs",
    "trưa": "truwa",
    "giờ": "giowf giơ gìơ",
    "rưỡi": "rưởi rữoi rưõi ruwowix",
    "thứ": "thuws",
    "nhật": "nhựt nhaatj",
    "ngày": "ngayf",
    "tuần": "tuaanf tuàn",
    "hôm nay": "hnay homnay",
    "ngày mai": "ngaymai",
    "night": "nite",
    "tomorrow": "tommorow tomoro tomorro",
    "wednesday": "wensday wednsday wendsday",
}
_MEANT = {typo: word for word, typos in _WRITTEN_AS.items() for typo in typos.split()}
# Long enough that a word one slip away is seldom another word.
_LONG_WORDS = """
    monday tuesday wednesday thursday friday saturday sunday tomorrow tonight january february
    september october november december people adults children afternoon
""".split()  # noqa: SIM905
_OTHER_WORDS = frozenset({"sundae", "sundry", "munday", "frida", "adult", "peoples"})


@lru_cache(maxsize=10_000)
def respelled(word: str) -> str:
    if word in _MEANT:
        return _MEANT[word]
    if len(word) < 5 or word in _OTHER_WORDS:
        return word
    for known in _LONG_WORDS:
        is_near = word[0] == known[0] and OSA.distance(word, known, score_cutoff=1) <= 1
        if is_near and word != f"{known}s":
            return known
    return word
