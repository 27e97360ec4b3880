"""What a visitor does with a message: agrees, refuses, leaves or asks."""

from django.utils.translation import gettext as _

from agents.understanding.rules import Rule, any_of, read
from agents.understanding.values import JSON, Context, Found, is_vietnamese, only_value
from agents.understanding.wording import CHANGE, CLAUSE, NOT, POLITE, PRONOUN, WAIT

_EDGE = r"[^\w]*"
_PADDING = any_of(f"""
    {POLITE}, {PRONOUN}, bạn, cho, giúp, giùm, dùm, hộ, muốn, xin, luôn, vậy, thế, đi, rồi, thì,
    hết, này, đó, đâu, xin lỗi, thôi, {NOT}, được, ừ, ok, okay, oh, no, just, actually, sorry, i,
    i'd, we, want, wanna, would, like, need, to, let's, lets, can, could, you, it, that, this,
    all, everything, the, my, now, then, for, about, anymore, after all, any more,
    booking, reservation, order, table, request, đặt bàn, đặt chỗ, bàn, đơn, lịch, việc, với
""")
_LEAVING = any_of(f"""
    cancel, cancell?ed, cancle, never ?mind, nvm, forget, stop, quit, exit, abort,
    changed my mind, (?:don't|dont|do not) (?:want|need)(?: to)? (?:book|continue|reserve),
    (?:don't|dont|do not) (?:want|need)(?: \\w+)?(?: \\w+)? any ?more, no longer (?:want|need),
    hủy bỏ, huy bo, hủy, huy đi, huy đặt, huy bàn, thôi huy, dừng lại, ngừng, thoát, thôi khỏi,
    khỏi cần, khỏi đặt, bỏ đi, để (?:sau|khi khác|lần sau|hôm khác|(?:mai|sau) tính),
    {NOT} (?:muốn |cần )?(?:đặt|cần|muốn|đi)(?: \\w+)? nữa, thôi {NOT} (?:đặt|cần), dừng(?<!dung)
""")
_CANCEL = Rule(
    rf"(?<=^{_EDGE})(?:{_PADDING}\W+){{0,8}}(?P<verb>{_LEAVING})"
    rf"(?:\W+(?:{_PADDING}|{_LEAVING})\b){{0,8}}+"
    rf"{_EDGE}$|(?<=^{_EDGE})(?P<verb>thôi)(?:\W+(?:{POLITE}|thôi|vậy|đi|bạn)\b){{0,4}}+{_EDGE}$"
)
_EXCUSE = Rule(
    any_of(f"""
    busy, sick, call, came up, plans?, can't (?:come|make it), elsewhere, somewhere else, bận, ốm,
    có việc, đổi ý, {NOT} (?:đi|đến|tới) (?:được|đc), (?:quán|chỗ) khác, gọi
    """)
)
_OFFER = Rule(rf"\w*\d\w*|make it|change (?:it|to)|{CHANGE} (?:sang|thành|qua)")
_KEEPING = Rule(rf"{NOT} (?:muốn |cần |được )?(?:hủy|dừng|thoát)|(?:cancel|stop) (?:it )?not")
# Huy is a name, so without its accent it needs a verb's company.
_ONLY_HUY = Rule(
    rf"(?<=^{_EDGE})(?:(?:{POLITE}|{PRONOUN}|cho)\W+)*huy(?:\W+(?:{POLITE}|bạn(?<!ban)))*{_EDGE}$"
)

_ASKING = any_of("what, what's, whats, where, where's, when, which, who, why, how, how's")
_AUXILIARY = any_of(
    "do, does, did, is, are, was, can, could, will, would, should, may, isn't, don't"
)
_SUBJECT = any_of("i, we, you, u, they, it, there, the, this, that, these, kids, children, dogs")
_QUESTION = Rule(
    rf"(?<=^\W*|[,.!] |\b(?:and|but|so|btw|also|wait) )"
    rf"(?:{_ASKING} \w+|{_AUXILIARY} {_SUBJECT} \w+|(?:is|are) \w+ \w+|any \w+)(?<!do it \w+)"
    r"|tell me|i wonder|i was wondering"
    rf"|bao nhiêu|bao lâu|bao xa|bao giờ|mấy giờ|ở đâu|khi nào|lúc nào|thế nào|tại sao|vì sao"
    rf"|làm sao|ra sao|là gì|có gì|món gì|cho (?:{PRONOUN} )?hỏi"
    rf"|(?<=\w )(?<!\b(?:{POLITE}|thì|là|chắc|thôi|cũng|vẫn|{PRONOUN}|{NOT}) )"
    rf"(?:{NOT}|chưa|hả(?<!ha)|nhỉ(?<!nhi)|gì|nào)"
    rf"(?: (?:{POLITE}|vậy|thế|nhỉ|bạn|em|anh|chị|shop))*\W*$"
)
_SEARCH = Rule(
    r"(?:show|find) (?:me|us)|(?<=^\W*(?:please )?)(?:show|find|search|recommend|suggest) \w+|gợi ý"
    rf"|(?:tìm|kiếm)(?: (?:giúp|cho|thêm|{PRONOUN}))* (?:quán|nhà hàng|chỗ|tiệm)"
)
_INDIFFERENT = Rule(rf"cũng được|{NOT} có gì|{NOT} \w+(?: \w+)? gì|nothing|whatever")

_ENDS = rf"(?= ?$| ?[^\w\s']|\n| (?:{POLITE}|rồi|luôn|đó|đấy|chứ|đâu|bạn|em|anh|chị|but|nhưng)\b)"
_YES = any_of(f"""
    yes+, yeah?, yep, yup, yse, ok(?:ay|ie?|e|ela)?, sure, of course, certainly, absolutely,
    definitely, alright, all right, confirm(?:ed)?, go ahead, sounds (?:good|great|fine),
    looks good, why not,
    (?:that's|thats|that is|it's|it is) (?:right|correct|fine|good|ok|it|perfect), that works,
    please do, let's do it, đồng ý, xác nhận, chính xác, đúng (?:rồi|vậy|thế), chuẩn(?! bị), chốt,
    tất nhiên, chắc chắn, {NOT} sao, {NOT} vấn đề, vâng, ừm, uh huh, đặt (?:đi|luôn)
""")
_YES_ALONE = any_of("""
    y, right, correct, fine, good, great, perfect, exactly, i do, do it, có, được, đc, đúng, phải,
    ừ, ờ, uk, ukm, uh, uhm, dạ
""")
_NO = any_of(f"""
    no+, nope, nah, not (?:really|quite|now|yet|right|correct|ok), wrong, incorrect,
    (?:that's|thats|that is|it's|it is) (?:not|wrong|incorrect),
    (?:of course|certainly|absolutely|definitely) not,
    i (?:don't|do not) (?:want|think so),
    (?:{NOT}|chưa) (?:đúng|phải|được|cần|muốn|đồng ý|có|ok),
    (?:tất nhiên|chắc chắn|chắc) (?:là )?{NOT}, sai rồi, nhầm rồi
""")
_NO_ALONE = any_of(f"n, don't, {NOT}, chưa, sai, thôi, khỏi, đừng(?<!dung)")
_LEAD = any_of(f"dạ, à, oh, um, well, hmm, actually, sorry, wait, {PRONOUN}")
_ANSWER = Rule(
    rf"(?<=^\W*(?:{_LEAD}\W+){{0,2}})(?!no idea|no changes?|{NOT} có gì|sure\?)"
    rf"(?:(?P<yes>no (?:problem|worries))|{_NO}|(?P<yes>{_YES})"
    rf"|{_NO_ALONE}{_ENDS}|(?P<yes>{_YES_ALONE}){_ENDS})"
)
_RESERVATION = Rule(
    rf"but|however|except|nhưng|mà|{WAIT}|change|make it|instead|{CHANGE}"
    rf"|no(?! problem| worries)|not(?<!why not)|{NOT}(?! sao| vấn đề)"
)
_AGREEMENT = Rule(r"that'?s (?:right|correct)|(?<!(?:không|ko|chưa) )đúng rồi")
_THUMBS = {"👍": True, "👌": True, "👎": False}


def wants_to_cancel(text: str) -> bool:
    """True if the message says nothing but that the visitor wants out, and perhaps why."""
    if _is_cancellation(text):
        return True
    clauses = CLAUSE.findall(text)
    rest = [clause for clause in clauses if not _is_cancellation(clause)]
    return (
        len(rest) < len(clauses)
        and not _OFFER.first(read(text))
        and all(_EXCUSE.first(read(clause)) for clause in rest)
    )


def _is_cancellation(text: str) -> bool:
    message = read(text)
    return bool(_CANCEL.first(message)) and not (
        _KEEPING.first(message) or _ONLY_HUY.first(message)
    )


def is_question(text: str) -> bool:
    message = read(text)
    if "?" in message.normal:
        return any(character.isalnum() for character in text)
    return bool(_QUESTION.first(message)) and not _INDIFFERENT.first(message)


def asks_for_search(text: str) -> bool:
    return bool(_SEARCH.first(read(text)))


class YesNo:
    hint = "true for yes, false for no"
    is_free_text = False

    def find(self, text: str, context: Context, *, asked: bool) -> list[Found]:
        if not asked:
            return []
        if (thumb := text.strip()[:1]) in _THUMBS:
            start = text.index(thumb)
            return [Found(_THUMBS[thumb], thumb, start, start + 1, sure=True)]
        message = read(text)
        if not (answers := list(_ANSWER.all(message))):
            return []
        answer = answers[-1]  # "dạ, không" opens politely and then refuses
        is_yes = bool(answer["yes"])
        # "Yes, but at 8" and "ok, is there parking?" do not yet agree to anything.
        if is_yes:
            sure = not (_RESERVATION.first(message) or is_question(text) or wants_to_cancel(text))
        else:  # a lone k is "không" in Vietnamese, and "ok" in English
            is_ok = answer[0] == "k" and not is_vietnamese(context.language)
            is_yes, sure = is_ok, not (is_ok or _AGREEMENT.first(message))
        return [message.found(answer, is_yes, sure=sure)]

    def check(self, value: JSON, context: Context) -> JSON:
        if isinstance(value, bool):
            return value
        if value in ("true", "false"):
            return value == "true"
        return only_value(self, value, context, _("This is neither yes nor no."))

    def show(self, value: JSON, language: str) -> str:
        yes, no = ("có", "không") if is_vietnamese(language) else ("yes", "no")
        return yes if value else no
