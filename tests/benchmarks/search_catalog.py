"""A made-up catalog of any size, and questions about it. Both follow from a seed."""

import random
from collections.abc import Iterator
from itertools import accumulate, product
from typing import NamedTuple

from anyascii import anyascii
from django.db import transaction

from places.categories import built_in_categories
from places.models import Area, Category, Place
from places.search.upkeep import announce_changes, prepare_entry, write_entries

_SYLLABLES = """
An Anh Bình Bảo Châu Chi Cúc Dung Duy Đào Đông Đức Gia Giang Hà Hải Hạnh Hiền Hoa Hòa Hoàng Hồng
Hương Khánh Kim Lan Lâm Liên Linh Long Lộc Mai Minh Mỹ Nam Nga Ngân Ngọc Nhung Oanh Phát Phong Phúc
Phương Quang Quỳnh Sen Sơn Tâm Thanh Thành Thảo Thắng Thịnh Thủy Tiến Trang Trúc Tuấn Tùng Vân Vinh
Xuân Yến
"""
SYLLABLES = _SYLLABLES.split()
SURNAMES = ["Nguyễn", "Trần", "Lê", "Phạm", "Phan", "Võ", "Đặng", "Bùi", "Ngô", "Lý"]
COINED = ["".join(p).title() for p in product("bcdlmnrstv", "aeio", "lmnrz", "aio", ["na", "ro"])]
DISHES = ["phở", "bún chả", "bánh mì", "hải sản", "lẩu", "pizza", "sushi", "cơm tấm", "bánh xèo"]
FEATURES = ["wifi", "parking", "delivery", "takeaway", "wheelchair"]
HOURS = ["07:00-22:00", "Mo-Fr 08:00-17:00", "17:00-02:00", "24/7", "06:00-11:00", "", "", ""]
REMARKS = [
    "Không gian rộng rãi, nhân viên thân thiện.",
    "A small family business on a quiet street.",
    "Đông khách vào cuối tuần, nên đến sớm.",
    "Popular with students and office workers.",
    "",
    "",
]
BATCH = 5000


class Question(NamedTuple):
    kind: str
    text: str
    words: str  # all that matters of it, spelled as in the catalog, for a search that needs that


class Catalog:
    def __init__(self) -> None:
        self._random = random.Random(1)
        kinds = Category.objects.bulk_create(built_in_categories(), ignore_conflicts=True)
        kinds.sort(key=lambda kind: kind.key not in ("restaurant", "cafe", "hotel"))
        self.kinds = kinds
        self.cities = list(Area.objects.filter(kind=Area.Kind.CITY).order_by("pk"))
        self.landmarks = list(Area.objects.filter(kind=Area.Kind.LANDMARK).order_by("pk"))
        self.streets = [f"{a} {b}" for a, b in product(SURNAMES, SYLLABLES)]
        self.places: list[Place] = []

    def grow_to(self, size: int) -> None:
        while len(self.places) < size:
            batch = [self._place() for _ in range(min(BATCH, size - len(self.places)))]
            entries = [prepare_entry(vars(place), [key]) for place, key in batch]
            link = Place.categories.through
            with transaction.atomic():
                self.places += Place.objects.bulk_create(place for place, _key in batch)
                link.objects.bulk_create(link(place_id=p.pk, category_id=key) for p, key in batch)
                write_entries(entries)
        announce_changes()

    def questions(self, seed: int, each: int) -> Iterator[Question]:
        """About the places made so far, so that they suit every larger size too."""
        rng = random.Random(seed)
        for _ in range(each):
            place, dish, feature = map(rng.choice, (self.places, DISHES, FEATURES))
            kind, city = _popular(rng, self.kinds), _popular(rng, self.cities).name_vi
            vi, en = kind.name_vi.lower(), kind.name_en.lower()
            landmark, street = rng.choice(self.landmarks).name_vi, rng.choice(self.streets)
            coined = rng.choice([p for p in self.places[:500] if p.name.isascii()]).name
            at = rng.randrange(len(coined) - 1)
            slip = coined[:at] + coined[at + 1] + coined[at] + coined[at + 2 :]
            absent = "".join(rng.choices("bcdfgkpqwxz", k=7))
            yield from (
                Question("name", place.name, place.name),
                Question("name, no accents", anyascii(place.name).lower(), place.name),
                Question("name with a typo", slip.lower(), coined),
                Question("category", en, en),
                Question("category in a city", f"{vi} ở {city}", f"{vi} {city}"),
                Question("dish in a city", f"ăn {dish} ở {city}", f"{dish} {city}"),
                Question("on a street", f"{vi} đường {street}", f"{vi} {street}"),
                Question("near a landmark", f"{en} near {landmark}", f"{en} {landmark}"),
                Question("near a place", f"cafe gần {place.name}", f"cafe {place.name}"),
                Question("open now", f"{en} open now in {city}", f"{en} {city}"),
                Question(
                    "sentence",
                    f"Hi, I'm looking for a cheap {en} with {feature} in {city}, please",
                    f"{en} {feature} {city}",
                ),
                Question("nothing", f"{absent} {en}", f"{absent} {en}"),
            )

    def _place(self) -> tuple[Place, str]:
        rng = self._random
        kind, city = _popular(rng, self.kinds), _popular(rng, self.cities)
        is_food = kind.group == Category.Group.FOOD
        name = " ".join(rng.sample(SYLLABLES, rng.randint(2, 3)))
        title = rng.choice(DISHES).capitalize() if is_food else kind.name_vi
        spread = city.radius / 111_195 / 3
        place = Place(
            name=f"{title} {name}" if rng.random() < 0.7 else " ".join(rng.sample(COINED, 2)),
            address=f"{rng.randint(1, 400)} {rng.choice(self.streets)}",
            city=city.name_vi,
            latitude=rng.gauss(city.latitude, spread),
            longitude=rng.gauss(city.longitude, spread),
            time_zone="Asia/Ho_Chi_Minh",
            opening_hours=rng.choice(HOURS),
            price_level=rng.choice([None, None, 1, 1, 2, 3]),
            rating=rng.choice([None, rng.randint(25, 50) / 10]),
            description=rng.choice(REMARKS),
            attributes={key: rng.choice(["yes", "no"]) for key in rng.sample(FEATURES, 2)},
        )
        return place, kind.key


def _popular(rng: random.Random, items: list):
    """The first is twice as likely as the second, three times as likely as the third, and so on."""
    weights = accumulate(1 / rank for rank in range(1, len(items) + 1))
    return rng.choices(items, cum_weights=list(weights))[0]
