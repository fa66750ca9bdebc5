"""The file format of a collection: JSON Lines, with a header and then one line for each figure.

    {"collection": 1, "title": "Zoo", "pieces": "tangram"}
    {"id": 1, "name": "Tom", "group": "cats", "difficulty": "easy", "from": "2027-03-14", "places": [[0, 0, 45, 1], …]}

`collection` is the version. `pieces` names a built-in set, or lists shapes; then `turn` is the step in degrees by which
they turn, and `slack` how far out they may be. A place is a piece's x, y, turn in degrees and whether it is mirrored.
`from` is the first day that a figure may have, if it was added later.
"""

import json
from cmath import phase, rect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from math import degrees, radians
from pathlib import Path
from typing import Any, NamedTuple

from stomachion.errors import OptionError, shown
from stomachion.families.collections.naming import address_of
from stomachion.families.names import spelling
from stomachion.geometry.plane import Similarity, bounds, corners_of, cross, is_simple, signed_area
from stomachion.options import colors, values
from stomachion.options.shared.choosing import LEVELS
from stomachion.puzzles.pieces import OWN_PIECES, PieceSet, PuzzlePiece
from stomachion.puzzles.sets import PIECE_SETS
from stomachion.text.messages import phrase

VERSION = 1
MOST_FIGURES, MOST_BYTES, LONGEST_NAME = 5_000, 16_000_000, 80
_MOST_PIECES, _MOST_CORNERS, _FARTHEST = 20, 24, 10_000


class Header(NamedTuple):
    title: str
    piece_set: PieceSet

    def as_line(self) -> str:
        entry: dict[str, Any] = {"collection": VERSION, "title": self.title, "pieces": self.piece_set.name}
        if self.piece_set.name not in PIECE_SETS:
            pieces = [{"shape": [list(map(_short, corner)) for corner in shape]} for shape in self.piece_set.shapes]
            for piece, color in zip(pieces, self.piece_set.colors, strict=False):
                piece["color"] = color.hex  # type: ignore[assignment]
            entry |= {"turn": _short(self.piece_set.turns[1]), "slack": self.piece_set.slack, "pieces": pieces}
        return json.dumps(entry, ensure_ascii=False)


class Entry(NamedTuple):
    name: str
    group: str
    difficulty: str
    first_day: date | None
    poses: tuple[Similarity, ...]

    def as_line(self, number: int) -> str:
        places = [
            [*map(_short, (shift.real, shift.imag, round(degrees(phase(factor)), 11) % 360)), int(mirrored)]
            for factor, shift, mirrored in self.poses
        ]
        words = {"name": self.name, "group": self.group, "difficulty": self.difficulty, "from": self.first_day}
        entry = {"id": number, **{key: str(word) for key, word in words.items() if word}, "places": places}
        return json.dumps(entry, ensure_ascii=False)


@dataclass(frozen=True)
class Contents:
    header: Header
    entries: tuple[Entry, ...] = ()
    lines: tuple[str, ...] = ()  # as they were read, so that adding a figure changes no other line


def read_file(path: Path) -> Contents:
    """Read and check a collection's file. Whether pieces overlap is checked when a figure is made."""
    try:
        with path.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise OptionError(f"is larger than {MOST_BYTES // 10**6} MB: split the collection")
        return read_text(data.decode(json.detect_encoding(data)))
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "is not UTF-8 text: save it as UTF-8"
        raise OptionError(f"{path}: {reason}") from None
    except OptionError as error:
        raise OptionError(f"{path}: {error}") from None


def read_text(text: str) -> Contents:
    numbered = [
        (n, line.strip()) for n, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1)
    ]
    numbered = [each for each in numbered if each[1]]
    if not 0 < len(numbered) <= MOST_FIGURES + 1:
        raise OptionError(f"has more than {MOST_FIGURES:,} figures" if numbered else "is empty: `collect` makes one")
    with _on_line(numbered[0][0]):
        header = _read_header(_parse(numbered[0][1]))
    entries: list[Entry] = []
    taken: set[str] = set()
    for number, line in numbered[1:]:
        with _on_line(number):
            entries.append(entry := _read_entry(_parse(line), len(entries) + 1, len(header.piece_set.pieces)))
            if (key := key_of(entry.name)) in taken:
                raise OptionError(f"an earlier figure is also called {shown(entry.name)}: rename one")
            taken.add(key)
    return Contents(header, tuple(entries), tuple(line for _, line in numbered))


def key_of(name: str) -> str:
    """Return what two names share if they would have the same address."""
    return spelling(address_of(name))


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except OptionError as error:
        raise OptionError(f"line {number}: {error}") from None


def _parse(line: str) -> dict[str, Any]:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise OptionError(f"is not valid JSON: {shown(getattr(error, 'msg', error))}") from None
    if not isinstance(entry, dict):
        raise OptionError("is not a collection's line: each is one object in { }")
    return entry


def _field(entry: dict[str, Any], key: str, read: Callable[[Any], Any], default: object = None) -> Any:
    if entry.get(key) is None and default is None:
        raise OptionError(f'"{key}" is missing')
    try:
        return default if entry.get(key) is None else read(entry[key])
    except ValueError as error:
        raise OptionError(f'"{key}": {shown(entry[key])} {error}') from None


def read_name(value: object) -> str:
    """Read a figure's name or a title."""
    if not isinstance(value, str | int) or not (name := values.line_of_text(LONGEST_NAME)(value).strip()):
        raise ValueError("is no name: write a few words")
    return name


def read_group(value: object) -> str:
    name = read_name(value) if value != "" else ""
    if values.integer(name) is not None:
        raise ValueError("is a number, which would be taken for a group's place: add a word")
    return name


def _read_header(entry: dict[str, Any]) -> Header:
    if "collection" not in entry:
        raise OptionError("is not a collection's header: make the file with `stomachion collect`")
    if values.integer(entry["collection"]) != VERSION:
        raise OptionError(f"has version {shown(entry['collection'])}, and this release reads {VERSION}: upgrade it")
    title, pieces = _field(entry, "title", read_name), entry.get("pieces")
    if isinstance(pieces, str) and pieces in PIECE_SETS:
        return Header(title, PIECE_SETS[pieces])
    if not _is_list(pieces, 1, _MOST_PIECES) or not all(isinstance(piece, dict) for piece in entry["pieces"]):
        raise OptionError(f'"pieces" must be {values.listed([*PIECE_SETS, f"a list of up to {_MOST_PIECES} shapes"])}')
    shapes = [_field(piece, "shape", _read_shape) for piece in entry["pieces"]]
    paints = [_field(piece, "color", colors.color, "") for piece in entry["pieces"]]
    step = _field(entry, "turn", lambda value: _read_number(value, 5, 180), 90)
    piece_set = PieceSet(
        OWN_PIECES,
        phrase("Puzzle"),
        tuple(PuzzlePiece(str(n + 1), shape, n) for n, shape in enumerate(shapes)),
        turns=tuple(step * n for n in range(round(360 / step))),
        colors=tuple(paints) if all(paints) else (),
        slack=_field(entry, "slack", lambda value: _read_number(value, 0, 0.01), 0),
    )
    return Header(title, piece_set)


def _read_shape(value: Any) -> Any:
    if not _is_list(value, 3, _MOST_CORNERS) or not all(_is_list(corner, 2, 2) for corner in value):
        raise ValueError(f"is not a list of 3 to {_MOST_CORNERS} corners")
    shape = tuple((_read_number(x), _read_number(y)) for x, y in value)
    is_plain = is_simple(shape) and all(cross(*corner) for corner in corners_of(shape))
    if not is_plain or signed_area(shape) < max(0.01, max(bounds(shape)[2:]) ** 2 / 1000):
        raise ValueError("is not a plain polygon with its corners clockwise")
    return shape


def _read_entry(entry: dict[str, Any], number: int, piece_count: int) -> Entry:
    if entry.get("id") != number:
        raise OptionError(f'"id" must be {number}: figures keep their ids, so put back any line that was removed')

    def read_places(value: Any) -> tuple[Similarity, ...]:
        if not _is_list(value, piece_count, piece_count) or not all(_is_list(place, 4, 4) for place in value):
            raise ValueError(f"is not four numbers for each of {piece_count} pieces")
        numbers = [[_read_number(each) for each in place] for place in value]
        return tuple(Similarity(rect(1, radians(turn)), complex(x, y), bool(flip)) for x, y, turn, flip in numbers)

    return Entry(
        _field(entry, "name", read_name),
        _field(entry, "group", read_group, ""),
        _field(entry, "difficulty", _read_level),
        _field(entry, "from", _read_day, "") or None,
        _field(entry, "places", read_places),
    )


def _read_level(value: object) -> str:
    if (level := values.plain(value)) not in LEVELS:
        raise ValueError(f"is not {values.listed(LEVELS)}")
    return level


def _read_day(value: object) -> date:
    try:
        return date.fromisoformat(str(value).strip())
    except ValueError:
        raise ValueError("is not a date written like 2027-03-14") from None


def _is_list(value: object, least: int, most: int) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str) and least <= len(value) <= most


def _read_number(value: Any, least: float = -_FARTHEST, most: float = _FARTHEST) -> float:
    if not isinstance(value, int | float) or not least <= value <= most:
        raise ValueError(f"needs numbers from {least:,} to {most:,}")
    return value


def _short(number: float) -> float:
    """Round away the last digits' noise, and write whole numbers as such."""
    return round(number) if abs(number - round(number)) < 1e-9 else round(number, 12)
