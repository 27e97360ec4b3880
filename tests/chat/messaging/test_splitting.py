import random

import pytest
import regex

from cards.lengths import length
from chat.messaging.splitting import split

URL = "https://example.com/menu?dish=pho.bo&size=2"
FAMILY = "👨‍👩‍👧"


@pytest.mark.parametrize(
    ("text", "limit", "parts"),
    [
        ("", 10, []),
        ("Exactly 10", 10, ["Exactly 10"]),
        ("Một câu. Hai câu dài hơn.", 20, ["Một câu.", "Hai câu dài hơn."]),
        ("First paragraph.\n\nOne. Two more.", 25, ["First paragraph.", "One. Two more."]),
        ("Ngon! Ở Q. 1, TP. HCM nhé bạn", 24, ["Ngon!", "Ở Q. 1, TP. HCM nhé bạn"]),
        ("1. Phở Hòa\n2. Bún Bò Huế", 16, ["1. Phở Hòa", "2. Bún Bò Huế"]),
        ("no sentence ends here", 12, ["no sentence", "ends here"]),
        (f"Menu:{URL}", 45, ["Menu:", URL]),
        (FAMILY * 3, 17, [FAMILY * 2, FAMILY]),
        ("e\u0302\u0301" * 3, 7, ["e\u0302\u0301" * 2, "e\u0302\u0301"]),
    ],
)
def test_a_text_is_cut_at_the_best_place(text, limit, parts):
    assert split(text, limit) == parts


def test_a_card_that_fits_a_part_stays_whole_and_a_longer_one_is_cut_at_its_lines():
    card = "Phở Hòa\n\nMở cửa. Ngon.\nQuận 3"
    text = f"Thử nhé:\n\n{card}"
    span = (text.index(card), len(text))
    assert split(text, 35, [span]) == ["Thử nhé:", card]
    assert split(text, 20, [span]) == ["Thử nhé:\n\nPhở Hòa", "Mở cửa. Ngon.\nQuận 3"]


@pytest.mark.parametrize("seed", range(40))
def test_any_text_keeps_every_character_and_url_in_parts_that_fit(seed):
    chance = random.Random(seed)
    words = ["phở", "ngon.", "Thật!", FAMILY, URL, "\n", "\n\n", "x" * 90, "😀" * 40, "1."]
    text = " ".join(chance.choices(words, k=200))
    limit = chance.randint(50, 400)
    parts = split(text, limit)
    assert all(0 < length(part) <= limit for part in parts)
    assert sum(part.count(URL) for part in parts) == text.count(URL)
    characters = [c for part in parts for c in regex.findall(r"\X", part) if not c.isspace()]
    assert characters == [c for c in regex.findall(r"\X", text) if not c.isspace()]


def test_one_endless_character_is_still_sent():
    text = "a" + "\u0301" * 300
    assert "".join(split(text, 100)) == text
