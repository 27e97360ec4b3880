"""Pieces of pattern that several rules share."""

import regex

from agents.understanding.rules import any_of

# Without punctuation, "nhé" and "nha" still end a clause.
CLAUSE = regex.compile(r"(?:(?<!\bnh[éea](?= ))[^,.;!?\n]|[,.](?=\w))+\??")

PRONOUN = any_of("mình, tôi, tui, tớ, em, anh, chị, bọn mình, tụi mình, chúng tôi, nhà mình")
POLITE = any_of("""
    please, pls, plz, thanks, thank you, thx, nhé, nha, nhá, nhen, nghen, ạ, à, nè, ơi, dạ, vâng,
    cảm ơn, cám ơn
""")
NOT = any_of("không, ko, k, khong, hông, hok, kg")
CHANGE = any_of("đổi, chuyển, dời, sửa, lùi")
PEOPLE = any_of("""
    người, ng, khách, đứa, bạn(?<!ban), chỗ, suất, ghế(?! (?:em bé|trẻ|cho bé|ăn dặm)), thành viên,
    mạng, pax, p[eo]+p[le]+s?, ppl, persons?, guests?, diners?, seats?, heads, of us,
    in (?:the|our|my) (?:group|party)
""")
ADULTS = any_of("người lớn, ng lớn, lớn, nl, adults?, grown-?ups?, nam, nữ, men, women")
CHILDREN = any_of("""
    trẻ em, trẻ con, trẻ nhỏ, trẻ, em bé, bé, cháu, đứa nhỏ, đứa trẻ, đứa con, con nít, nhỏ,
    kids?, child, children, baby, babies, infants?, toddlers?
""")
WAIT = any_of(f"""
    wait, hold on, hang on, (?:one|a) (?:sec|second|moment|minute), let me, not sure, khoan, từ từ,
    (?:chờ|đợi) (?:{PRONOUN} )?(?:một |1 )?(?:chút|tí|xíu|đã), để {PRONOUN}? ?(?:xem|coi|hỏi|nghĩ)
""")
DAY_PART = any_of("sáng, trưa, chiều, tối, đêm, khuya")

_BEFORE_BARE = any_of("""
    for, at, about, around, maybe, just, only, say, be, is, are, it, it's, its, we're, to, not,
    no, yes, ok, okay, but, and, or, actually, probably, think, of, mean, like, um, uh, the, on,
    là, cho, lúc, tầm, khoảng, cỡ, chắc, có, đi, thành, sang, mà, phải, dạ, à, ừ, chỉ, hay, hoặc,
    thì, vào, từ, mai, nay, tomorrow, today, tonight, nhầm, quên, sorry, wait
""")
_AFTER_BARE = any_of(f"""
    {POLITE}, at, on, for, in, and, or, but, not, to, is, would, will, should, works, then,
    instead, total, only, maybe, i think, today, tonight, tomorrow, this, next, under, sharp,
    (?:mon|tues|wednes|thurs|fri|satur|sun)day, thôi, đi, mà, chứ, hay, hoặc, lúc, vào, được,
    sang, thành, nhưng, và, {DAY_PART}, mai, hôm, ngày mai, thứ, chủ nhật, including, i, we
""")
# A number between these two counts nothing named: "chắc 4 thôi", but not "quận 1", "one moment".
OPENS = rf"(?<=^ ?|[^\w\s] |(?<!\d)[,.(]|\n|\b{_BEFORE_BARE} )"
CLOSES = rf"(?= ?$| ?[,.;!?)](?!\d)|\n| [^\w\s%$/:-]| {_AFTER_BARE}\b)"
# A number after this is no part of a date, a decimal or a code.
FREE = r"(?<!\d[/.,:]|[$#+]|\b(?:thứ|tháng|ngày|mùng|mồng|quận|district) )"
