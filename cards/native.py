"""A card in a platform's own shape: a picture, two lines and buttons."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class NativeButton:
    label: str
    url: str = ""  # a page or tel:
    says: str = ""  # or else what a tap sends as the visitor's message


@dataclass(frozen=True, slots=True)
class NativeCard:
    title: str
    subtitle: str = ""
    image: str = ""
    link: str = ""
    buttons: tuple[NativeButton, ...] = ()
