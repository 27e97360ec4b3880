"""A wish to change an earlier answer that does not yet say to what: "wrong time", "đổi quán"."""

from agents.understanding.rules import Rule, any_of, read
from agents.understanding.wording import CHANGE, NOT, POLITE, PRONOUN

_WORDS_FOR_TYPES = {
    "place": "place, restaurant, venue, quán, nhà hàng, địa điểm, chỗ",
    "date": "date, day, ngày, hôm",
    "time": "time, hour, giờ, thời gian",
    "party_size": "number of (?:people|guests), party size, số (?:lượng )?(?:người|khách)",
    "name": "name, tên",
    "phone": "phone(?: number)?, number, số điện thoại, sđt, số",
    "email": "e-?mail(?: address)?, mail",
}
_FAULT = any_of(f"""
    change, edit, fix, correct, wrong, incorrect, different, another, misspel(?:t|led),
    {CHANGE}, sai, nhầm, lộn, khác, {NOT} đúng
""")
_PADDING = any_of(f"""
    {POLITE}, {PRONOUN}, {NOT}, cho, muốn, cần, giúp, lại, rồi, bị, mà, đi, được, chọn, ghi, sang,
    khoan, i, i'd, we, want, wanna, need, would, like, to, can, could, you, let's, let, me, the, my,
    a, is, it's, that's, pick, choose, gave, no, oh, oops, sorry, wait, actually
""")
_ALONG = rf"(?:{_PADDING}|{_FAULT})"
_ONLY_NAMING = {
    kind: Rule(rf"(?<=^\W*)(?:{_ALONG}\W+){{0,8}}{any_of(words)}(?:\W+{_ALONG}\b){{0,6}}+\W*$")
    for kind, words in _WORDS_FOR_TYPES.items()
}
_ANY_FAULT = Rule(_FAULT)


def type_to_change(text: str) -> str | None:
    """The type of the value, if the message says nothing else."""
    message = read(text)
    if not _ANY_FAULT.first(message):
        return None
    return next((kind for kind, rule in _ONLY_NAMING.items() if rule.first(message)), None)
