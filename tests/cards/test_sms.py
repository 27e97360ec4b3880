import pytest

from cards.sms import sms_size


@pytest.mark.parametrize(
    ("text", "segments", "is_unicode"),
    [
        ("", 0, False),
        ("a" * 160, 1, False),
        ("a" * 161, 2, False),
        ("a" * 306, 2, False),
        ("a" * 307, 3, False),
        ("à" * 160, 1, False),
        ("€" * 80, 1, False),
        ("€" * 81, 2, False),
        ("a" * 152 + "€" + "a" * 152, 3, False),
        ("ở" + "a" * 69, 1, True),
        ("ở" + "a" * 70, 2, True),
        ("ở" * 135, 3, True),
        ("🎁" * 35, 1, True),
        ("🎁" * 67, 3, True),
    ],
    ids=lambda value: f"{value[:1]}×{len(value)}" if isinstance(value, str) else None,
)
def test_segments_follow_the_encoding_and_never_split_a_character(text, segments, is_unicode):
    size = sms_size(text)
    assert (size.segments, size.is_unicode) == (segments, is_unicode)
