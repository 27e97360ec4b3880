"""The project's folder: its files by kind and locale, and the notes on what is left out."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

import pydantic
from anyascii import anyascii
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.utils.text import slugify

from agents.actions_builder import shapes
from agents.documents import MAX_FILE_BYTES, AgentFileError, read_document
from places import images

MAX_FILES = 20_000
_LANDMARKS = ("custom/global", "custom/scenes", "settings/settings.yaml")
_YAML = (".yaml", ".yml")
T = TypeVar("T", bound=pydantic.BaseModel)


@dataclass(frozen=True, slots=True)
class File(Generic[T]):
    path: str  # as the notes name it
    content: T


@dataclass
class Project:
    root: Path
    locale: str = "en"  # that of the files outside the locale folders
    notes: dict[str, None] = field(default_factory=dict)  # each once, in order
    pictures: dict[str, ContentFile] = field(default_factory=dict)
    translations: set[str] = field(default_factory=set)  # the other languages that it is kept in

    @property
    def language(self) -> str:
        return language_of(self.locale)

    @property
    def slug(self) -> str:
        folder = self.root.parent if self.root.name == "sdk" else self.root
        return slugify(anyascii(folder.name))[:60]

    def note(self, where: str, what: str) -> None:
        self.notes[f"{where}: {what}"] = None

    def read(self, folder: str, shape: type[T]) -> dict[str, list[tuple[str, File[T]]]]:
        """By name, each file with its language: "" for the project's own, which come first."""
        found: dict[str, list[tuple[str, File[T]]]] = {}
        for language, path in self._files(folder):
            if path.suffix.lower() in _YAML:
                found.setdefault(path.stem, []).append((language, self._parsed(path, shape)))
                self.translations |= {language} - {""}
        return found

    def read_own(self, folder: str, shape: type[T]) -> dict[str, File[T]]:
        return {name: files[0][1] for name, files in self.read(folder, shape).items()}

    def read_file(self, name: str, shape: type[T]) -> File[T] | None:
        path = self.root / name
        return self._parsed(path, shape) if self._is_readable(path) else None

    def picture(self, name: str, language: str) -> str:
        """The address that one of the project's images will have, or "" if it has none."""
        found = [(own, path) for own, path in self._files("resources/images") if path.stem == name]
        if not found:
            return ""
        path = next((path for own, path in found if own == language), found[0][1])
        try:
            with path.open("rb") as file:
                content = images.as_file(images.read_picture(file, path.stat().st_size))
        except ValidationError as error:
            self.note(self._named(path), error.messages[0])
            return ""
        # Named by its content, so that importing again changes nothing.
        stored = f"agents/{hashlib.sha256(content.read()).hexdigest()[:32]}.webp"
        self.pictures[stored] = content
        return settings.MEDIA_URL + stored

    def _files(self, folder: str) -> Iterator[tuple[str, Path]]:
        start = self.root / folder
        paths = [*sorted(start.glob("*")), *sorted(start.glob("*/*"))]
        if len(paths) > MAX_FILES:
            raise AgentFileError(f"{folder} holds more than {MAX_FILES} files.")
        # The project's own locale comes before its regional kin.
        paths.sort(key=lambda path: path.parent != start and path.parent.name != self.locale)
        kept = []
        for path in filter(self._is_readable, paths):
            language = self.language if path.parent == start else language_of(path.parent.name)
            if language == self.language or language in dict(settings.LANGUAGES):
                kept.append(("" if language == self.language else language, path))
            else:
                self.note(f"locale {path.parent.name}", "Placard speaks Vietnamese and English.")
        yield from sorted(kept, key=lambda each: each[0])

    def _is_readable(self, path: Path) -> bool:
        if not path.is_file() or path.name.startswith("."):
            return False
        if not (is_inside := path.resolve().is_relative_to(self.root)):
            self.note(self._named(path), "it is a link to a file outside the project.")
        return is_inside

    def _parsed(self, path: Path, shape: type[T]) -> File[T]:
        where = self._named(path)
        try:
            with path.open("rb") as file:
                content = shape.model_validate(read_document(file.read(MAX_FILE_BYTES + 1)))
        except AgentFileError as error:
            raise AgentFileError(f"{where}: {error}") from None
        except pydantic.ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            raise AgentFileError(f"{where}: {place or 'the file'} has the wrong form.") from None
        if unknown := dict.fromkeys(shapes.unknown_fields(content)):
            self.note(where, f"Placard has nothing like {', '.join(unknown)}.")
        return File(where, content)

    def _named(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()


def language_of(locale: str) -> str:
    return locale.replace("_", "-").partition("-")[0].lower()


def find_project(folder: Path) -> Project:
    """In the folder itself, or one or two levels below it."""
    folder = folder.resolve()
    for candidates in ([folder], [folder / "sdk"], folder.glob("*"), folder.glob("*/sdk")):
        roots = sorted(c for c in candidates if any((c / mark).exists() for mark in _LANDMARKS))
        if len(roots) == 1:
            return Project(roots[0].resolve())
        if roots:
            listed = "".join(f"\n  {root}" for root in roots)
            raise AgentFileError(f"This folder holds several projects. Give one of them:{listed}")
    raise AgentFileError("This folder holds no Actions Builder project. Give its sdk folder.")
