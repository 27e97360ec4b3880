"""A project's names, as a design can hold them."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from agents.actions_builder.project import Project

_VALID = re.compile(r"[^\W\d]\w{0,63}")


class Names(dict[str, str]):
    """From the project's name to the design's. Those that can stay as they are, do."""

    def __init__(
        self, project: Project, kind: str, names: Iterable[str], reserved: Collection[str] = ()
    ) -> None:
        names = list(dict.fromkeys(names))
        super().__init__({n: n for n in names if _VALID.fullmatch(n) and n not in reserved})
        self._reserved = reserved
        for name in (name for name in names if name not in self):
            self[name] = self.unused(name)
            project.note(f"{kind} {name}", f"it is now named {self[name]}, for webhooks too.")

    def unused(self, wanted: str) -> str:
        stem = re.sub(r"\W", "_", unicodedata.normalize("NFC", wanted))[:58]
        name = stem = stem if _VALID.fullmatch(stem) else f"_{stem}"
        number = 1
        while name in self.values() or name in self._reserved:
            number += 1
            name = f"{stem}_{number}"
        return name
