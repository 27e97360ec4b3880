"""How many segments an SMS is sent, and billed, as."""

from dataclasses import dataclass

_GSM_BASIC = frozenset(
    "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?"
    "¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà"
)
_GSM_ESCAPED = frozenset("[]\\^{}~€|\f")  # each takes two units


@dataclass(frozen=True, slots=True)
class SmsSize:
    segments: int
    is_unicode: bool  # one character outside GSM-7 makes the whole message UCS-2


def sms_size(text: str) -> SmsSize:
    is_unicode = not set(text) <= _GSM_BASIC | _GSM_ESCAPED
    if is_unicode:
        alone, each, widths = 70, 67, [2 if ord(char) > 0xFFFF else 1 for char in text]
    else:
        alone, each, widths = 160, 153, [2 if char in _GSM_ESCAPED else 1 for char in text]
    if sum(widths) <= alone:
        return SmsSize(1 if text else 0, is_unicode)
    segments, used = 1, 0
    for width in widths:
        if used + width > each:  # a character is never split
            segments, used = segments + 1, 0
        used += width
    return SmsSize(segments, is_unicode)
