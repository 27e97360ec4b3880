"""What the stand-in model says to each of the benchmark's questions."""

import re
from pathlib import Path

TOKENS_A_SECOND = 50
CARDS = 5
REPLY = Path(__file__).with_name("reply.md").read_text(encoding="utf-8").strip()

QUESTIONS = {
    "plain": "Plan a weekend in Hanoi for me.",
    "long": "Plan ten weekends in Hanoi for me.",
    "cards": "Where can I get coffee in Hanoi?",
}
WARM_UP = " Quickly, please."  # after a question: the same reply, ten times as fast


def tokens(text):
    """Cut about as a model's tokenizer does: short words whole, long ones and marks in pieces."""
    return re.findall(r" ?[^\W\d]{1,7}|\d{1,3}| ?[^\w\s]{1,2}|\n+|\s", text)


def reply_text(kind, place_ids=()):
    if kind == "long":
        return "\n\n".join([REPLY] * 10)
    if kind == "cards":
        items = (
            f'**Choice {number}** is calm, and roasts its own beans.\n\n<place id="{id_}" />'
            for number, id_ in enumerate(place_ids, 1)
        )
        return "\n\n".join(["Here are five cafés to try.", *items, "Shall I look for more?"])
    return REPLY


def writing_seconds(text):
    """How long the model takes, from its first token to its last."""
    return (len(tokens(text)) - 1) / TOKENS_A_SECOND


def catalog(size=60):
    """Invented cafés for the search to find, as GeoJSON with OpenStreetMap's tags."""
    features = [
        {
            "type": "Feature",
            "geometry": {"type": "Point", "coordinates": [105.85 + n / 2000, 21.03]},
            "properties": {
                "name": f"Sample Coffee {n}",
                "amenity": "cafe",
                "addr:housenumber": str(n),
                "addr:street": "Phố Mẫu",
                "addr:city": "Hà Nội",
                "opening_hours": "Mo-Su 07:00-22:00",
                "phone": f"+84 24 0000 {n:04}",
                "website": f"https://coffee{n}.example/",
            },
        }
        for n in range(1, size + 1)
    ]
    return {"type": "FeatureCollection", "features": features}
