import re

_MEANINGFUL = re.compile(r"[\\`*_\[\]<>&#|~!:@=+)]|(?<=\w)\.(?=\w)|(?<=\d)\.|^-")


def literal(text: str) -> str:
    """Source that shows as this very text, on one line: never as a tag, card, link or emphasis."""
    # A backslash would not do, since models escape the tags that they mean.
    return _MEANINGFUL.sub(lambda match: f"&#{ord(match[0])};", " ".join(text.split()))
