"""Whether a visitor asks for a member of staff, or gives up waiting for one."""

from agents.understanding.rules import Rule, any_of, read
from agents.understanding.wording import CLAUSE, NOT, POLITE, PRONOUN

_LONGEST = 300  # in more than this, such words are as likely to be part of a story

_WHO = any_of("""
    human(?: being)?s?, person, staff(?: member)?, member of (?:your |the )?staff, agent, operator,
    representative, rep, manager, employee, customer (?:service|support|care), support(?: team)?
""")
_PERSON = rf"(?:(?:an?|the|your|some|one of your) )?(?:(?:real|live|actual|human) )*{_WHO}"
_PLAINLY_PERSON = r"(?:an? )?(?:(?:real|live|actual) (?:person|agent|human)|human(?: agent)?)"
_NGUOI = any_of("""
    nhân viên(?: (?:tư vấn|hỗ trợ|trực|thật|cskh|chăm sóc khách hàng))?, nv, tư vấn viên,
    người (?:thật|tư vấn|hỗ trợ|phụ trách), con người, quản lý, quản lí, admin, ad, cskh,
    tổng đài viên, (?:bộ phận )?chăm sóc khách hàng
""")
# So that "talk to the manager of that hotel" and "gặp nhân viên thân thiện" ask for nobody here.
_TAIL = any_of(f"""
    {POLITE}, now, right, asap, instead, directly, about, regarding, because, who, not, here, to,
    được, đc, {NOT}, đi, với, ngay, gấp, giúp, giùm, luôn, trực tiếp, để, về, cho {PRONOUN}, chứ, cơ
""")
_ENDS = rf"(?=\W*$| {_TAIL}\b)"
_ASKS = Rule(
    rf"(?:(?:talk|speak|chat)(?:ing)? (?:to|with)|(?:connect|transfer|put|pass) me"
    rf"(?: through| over)? (?:to|with)) (?:{_PERSON}|some(?:one|body)(?: real)?){_ENDS}"
    rf"|get me {_PERSON}{_ENDS}|(?:want|need|like|get|have) {_PLAINLY_PERSON}{_ENDS}"
    rf"|(?:gặp|(?:nói chuyện|trò chuyện|chat|nhắn tin|trao đổi|kết nối|liên hệ)(?: trực tiếp)?"
    rf"(?: (?:với|vs))?|(?:chuyển|nối máy)(?: \w+)? (?:cho|sang|qua|tới|đến|với)|gọi|kêu|cần)"
    rf" (?:trực tiếp )?(?:một |1 )?{_NGUOI}{_ENDS}"
)
_BARE = Rule(
    rf"(?<=^\W*)(?:{_PLAINLY_PERSON}|agent|operator|representative|staff"
    rf"|customer (?:service|support)|{_NGUOI})(?:\W+(?:{POLITE}|đâu|rồi))*\W*$"
)
_DENIAL = Rule(
    rf"(?:don't|dont|do not|no need|not|never|without|{NOT}|khỏi|chưa|đừng(?<!dung))"
    r"(?! (?:được|thể|able))|(?:am i|are we|was|were|been) (?:talk|speak|chatt)ing|đang|đã(?<!da)"
)
_GIVES_UP = Rule(
    r"(?<=^\W*)(?:(?:ok|okay|no|oh|dạ)\W+)?"
    + any_of(f"""
        never ?mind, nvm, forget it, stop waiting, (?:go )?back to the (?:assistant|bot),
        (?:continue|go on) with the (?:assistant|bot), (?:tiếp tục với|quay lại) (?:trợ lý|bot),
        thôi(?: khỏi| vậy| được rồi)?, (?:thôi )?{NOT} (?:cần|chờ|đợi) nữa
    """)
    + rf"(?:\W+{POLITE})*\W*$"
)


def asks_for_person(text: str) -> bool:
    if len(text) > _LONGEST:
        return False
    return bool(_BARE.first(read(text))) or any(map(_asks, CLAUSE.findall(text)))


def _asks(clause: str) -> bool:
    message = read(clause)
    if not (request := _ASKS.first(message)):
        return False
    return not any(denial.start() < request.start() for denial in _DENIAL.all(message))


def gives_up_waiting(text: str) -> bool:
    """Not `wants_to_cancel`: "cancel my booking" may be just what staff are wanted for."""
    return len(text) <= _LONGEST and bool(_GIVES_UP.first(read(text)))
