"""A user's collection as a family."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import combinations, groupby
from math import dist
from pathlib import Path

from stomachion.errors import OptionError, shown
from stomachion.families.collections.file import Header, read_file
from stomachion.families.collections.naming import address_of, family_name_of, title_of
from stomachion.families.family import Family, Group
from stomachion.families.names import spelling
from stomachion.geometry.overlap import overlap
from stomachion.geometry.plane import Point, Similarity
from stomachion.geometry.regions import Rings, union_rings
from stomachion.model.figure import Facts, Figure, Piece
from stomachion.options.models import Detail
from stomachion.options.shared.choosing import LEVELS
from stomachion.schedule import day_number, spread
from stomachion.text.messages import phrase

_TOUCHING = 1e-6


class Collection(Family):
    member_noun = "figure"
    showcase = "all"
    groups_share_outlines = False
    is_puzzle = True

    def __init__(self, path: Path, name: str = "") -> None:
        """Read a collection's file. Without a `name`, it is named after that."""
        self.path, self.contents = path, (contents := read_file(path))
        if not contents.entries:
            raise OptionError(f"{path}: has no figures yet: add some with `stomachion collect`")
        self.name, self.piece_set = name or family_name_of(path.stem), contents.header.piece_set
        self.title = self.noun = contents.header.title
        self.options = frozenset(
            {"difficulty", *["group"] * bool(self.groups), *["layout"] * bool(self.piece_set.letter)}
        )

    def check(self) -> None:
        """Make every figure once, so that a server finds a damaged one at start-up."""
        for number in range(1, self.count + 1):
            _make_figure(self, number)

    def figure(self, number: int, detail: Detail) -> Figure:
        return _make_figure(self, number)

    def piece_count(self, number: int, detail: Detail) -> int:
        return len(self.contents.header.piece_set.pieces)

    @property
    def count(self) -> int:
        return len(self.contents.entries)

    @cached_property
    def groups(self) -> Sequence[Group]:
        """The groups in the order of their first figures. If there are any, the figures with none make one more."""
        found: dict[str, tuple[str, list[int]]] = {}
        for number, entry in enumerate(self.contents.entries, 1):
            found.setdefault(spelling(entry.group), (entry.group or phrase("others"), []))[1].append(number)
        return [Group(n, *each) for n, each in enumerate(found.values(), 1)] if any(found) else ()

    @cached_property
    def names(self) -> Mapping[str, int]:
        return {address_of(entry.name): number for number, entry in enumerate(self.contents.entries, 1)}

    @cached_property
    def labels(self) -> Mapping[int, str]:
        return {number: title_of(entry.name) for number, entry in enumerate(self.contents.entries, 1)}

    @cached_property
    def levels(self) -> Mapping[str, Sequence[int]]:
        numbered = list(enumerate(self.contents.entries, 1))
        return {level: [number for number, entry in numbered if entry.difficulty == level] for level in LEVELS}

    def of_day_in(self, day: int, ids: Sequence[int]) -> int:
        """Take the figures in turn. Those that were added later join at the front of the queue on their first day."""
        (first_day, firsts), *later = (
            (key, list(each)) for key, each in groupby(sorted(ids, key=self._start), self._start)
        )
        if day < first_day:  # more may yet join this set's first figures, and must not change these days
            return firsts[0]
        queue, since = [firsts[spread(n, len(firsts))] for n in range(len(firsts))], 0
        for start, newcomers in later:
            if start > day:
                break
            turn = (start - since) % len(queue)
            queue, since = newcomers + queue[turn:] + queue[:turn], start
        return queue[(day - since) % len(queue)]

    def of_seed_in(self, seed: str, ids: Sequence[int]) -> int:
        """Let the ids draw lots, so that a seed keeps its figure unless a new one wins it."""
        return min(ids, key=lambda number: sha256(f"{seed}:{number}".encode()).digest())

    def _start(self, number: int) -> int:
        first_day = self.contents.entries[number - 1].first_day
        return day_number(first_day) if first_day else -(10**7)


def lay_out(header: Header, poses: Sequence[Similarity]) -> tuple[tuple[Piece, ...], Rings]:
    """Put a set's pieces in their poses. Returns them and the region that they cover."""
    known: list[Point] = []

    def share(point: Point) -> Point:
        """Give neighbours the very same numbers for a corner, and whole ones where they can be."""
        if not (found := next((each for each in known if dist(each, point) < _TOUCHING), None)):
            x, y = (round(each) if abs(each - round(each)) < 1e-9 else each for each in point)
            known.append(found := (x, y))
        return found

    pieces = tuple(
        Piece.posed(piece.name, piece.shape, pose, piece.tone, tuple(map(share, pose.polygon(piece.shape))))
        for piece, pose in zip(header.piece_set.pieces, poses, strict=True)
    )
    for one, other in combinations(pieces, 2):
        if overlap(one.points, other.points, _TOUCHING + 4 * header.piece_set.slack):
            raise OptionError(f"piece {one.name} lies over piece {other.name}")
    if not (rings := union_rings([piece.points for piece in pieces], _TOUCHING + header.piece_set.slack)):
        raise OptionError("its pieces cover nothing")
    return pieces, rings


@lru_cache(maxsize=400)
def _make_figure(family: Collection, number: int) -> Figure:
    entry = family.contents.entries[number - 1]
    try:
        pieces, (outline, *more) = lay_out(family.contents.header, entry.poses)
    except OptionError as error:
        raise OptionError(f"{family.path.name}: in figure {number}, {shown(entry.name)}, {error}") from None
    group = [("group", each.number) for each in [family.group_of(number)] if each]
    facts: Facts = (*group, ("name", address_of(entry.name)), ("difficulty", entry.difficulty))
    return Figure(family.name, number, family.labels[number], outline, pieces, facts, more_rings=tuple(more))
