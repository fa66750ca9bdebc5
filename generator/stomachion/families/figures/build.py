"""Builds the catalogs of `tangram-figure` and `stomachion-figure` from their sources.

The first edition of a catalog fixes its ids and its schedule. Later editions keep both, and append what is new.
"""

import tomllib
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from stomachion.datafiles import CATALOG_FOLDER
from stomachion.families.catalog import Catalog, path_of
from stomachion.families.figures import abstract
from stomachion.families.figures.measures import Fingerprint, fingerprint, hardness, level_of
from stomachion.families.figures.records import GROUPS, PICTURE_GROUPS, PIECES, pack, unpack
from stomachion.families.figures.rules import clockwise, compile_source, matching_order
from stomachion.geometry.exact import ExactPolygon, Vector, exact_polygon
from stomachion.geometry.exact_regions import rings
from stomachion.options.shared.choosing import LEVELS
from stomachion.puzzles.language import Kit, SourceError, kit_of
from stomachion.puzzles.sets import STOMACHION, TANGRAM

_SMALLEST_THEME = 4  # a family with fewer figures on a theme has no set for it


class Recipe(NamedTuple):
    kit: Kit
    sources: str  # a pattern for the files' names
    groups: tuple[str, ...]
    abstracts: int
    limits: tuple[float, float]  # the least hardness of a medium figure and of a hard one


RECIPES = {
    "tangram-figure": Recipe(kit_of(TANGRAM), "tangram-*.txt", GROUPS, 1000, (0.42, 0.54)),
    "stomachion-figure": Recipe(kit_of(STOMACHION), "stomachion*.txt", PICTURE_GROUPS, 0, (0.69, 0.74)),
}


class Entry(NamedTuple):
    names: tuple[str, ...]
    group: str
    record: list[int]


def build(family: str, folder: Path = CATALOG_FOLDER, renumber: bool = False) -> Catalog:
    """Compile the sources in `folder`, and search for the abstract figures.

    The catalog that is there already gives the ids and the schedule, unless `renumber` starts afresh.
    """
    path = path_of(family, folder)
    previous = Catalog.read(path) if path.exists() and not renumber else None
    entries = compile_entries(family, folder)
    if count := RECIPES[family].abstracts:
        # Figures added later must not steer the search, or they would change the abstract ones.
        first = {name for name, *_ in previous.header["names"][: previous.header["frozen"]]} if previous else None
        taken = {_outline(family, each) for each in entries if first is None or each.names[0] in first}
        for number, pieces in enumerate(abstract.search(count, taken), 1):
            entries.append(Entry((f"abstract-{number}",), "abstract", _record(family, pieces)))
    return _assemble(family, entries, previous, read_themes(folder))


def extend(previous: Catalog, folder: Path) -> Catalog:
    """Return a catalog with the sources' new figures appended. It is what `build` gives, without the search."""
    family = previous.header["family"]
    searched = [number for group in previous.header["groups"] if group["name"] == "abstract" for number in group["ids"]]
    kept = [Entry(tuple(previous.header["names"][at - 1]), "abstract", previous.record(at)) for at in searched]
    return _assemble(family, compile_entries(family, folder) + kept, previous, read_themes(folder))


def read_themes(folder: Path) -> dict[str, list[str]]:
    """Return the names of the figures in each themed set, such as `farm`. Both families share the lists."""
    themes = tomllib.loads((folder / "sources" / "themes.toml").read_text(encoding="utf-8"))
    return {theme: names.split() for theme, names in themes.items()}


def compile_entries(family: str, folder: Path) -> list[Entry]:
    """Return the figures of all the family's sources, group by group."""
    recipe, entries, faults = RECIPES[family], [], []
    taken = set(read_themes(folder))
    for path in sorted((folder / "sources").glob(recipe.sources)):
        for each in compile_source(path.read_text(encoding="utf-8"), recipe.kit, taken):
            if each.faults or each.group not in recipe.groups:
                fault = "; ".join(each.faults) or f"{family} has no group {each.group}"
                faults.append(f"{path.name}, {each.name}: {fault}")
            else:
                entries.append(Entry(each.names, each.group, _record(family, [each.corners[p] for p in recipe.kit])))
    if faults:
        raise SourceError(" | ".join(faults))
    return sorted(entries, key=lambda entry: GROUPS.index(entry.group))


def _record(family: str, pieces: Sequence[ExactPolygon]) -> list[int]:
    """Return the record of these pieces, moved so that their box starts at the origin."""
    corner = Vector(min(x for piece in pieces for x, _ in piece), min(y for piece in pieces for _, y in piece))
    moved = [clockwise(tuple(point.minus(corner) for point in piece)) for piece in pieces]
    ordered = [matching_order(exact_polygon(tile.shape), at) for tile, at in zip(PIECES[family], moved, strict=True)]
    return pack([*ordered, *rings(moved)])


def _outline(family: str, entry: Entry) -> Fingerprint:
    return fingerprint(tuple(unpack(entry.record)[len(PIECES[family]) :]))


def _level(family: str, entry: Entry) -> str:
    polygons, count = unpack(entry.record), len(PIECES[family])
    return level_of(hardness(polygons[:count], tuple(polygons[count:])), RECIPES[family].limits)


def _assemble(family: str, entries: list[Entry], previous: Catalog | None, themes: dict[str, list[str]]) -> Catalog:
    if previous:
        entries = _in_order_of(previous, entries)
    outlines: dict[Fingerprint, Entry] = {}
    for entry in entries:
        if (twin := outlines.setdefault(_outline(family, entry), entry)) is not entry:
            raise SourceError(f"{entry.names[0]} has the same outline as {twin.names[0]}: change one of them")
    groups: dict[str, list[int]] = {name: [] for name in RECIPES[family].groups}
    levels: dict[str, list[int]] = {name: [] for name in LEVELS}
    for number, entry in enumerate(entries, 1):
        groups[entry.group].append(number)
        levels[_level(family, entry)].append(number)
    id_of = {name: number for number, entry in enumerate(entries, 1) for name in entry.names}
    themed = {theme: [id_of[name] for name in names if name in id_of] for theme, names in themes.items()}
    return Catalog.of(
        family,
        [entry.record for entry in entries],
        groups=[{"name": name, "count": len(ids), "ids": ids} for name, ids in groups.items()],
        names=[entry.names for entry in entries],
        levels=levels,
        themes={theme: ids for theme, ids in themed.items() if len(ids) >= _SMALLEST_THEME},
        frozen=previous.header["frozen"] if previous else len(entries),
        schedule=previous.header["schedule"] if previous else _schedule(entries, levels),
    )


def _in_order_of(previous: Catalog, entries: Sequence[Entry]) -> list[Entry]:
    """Return the figures that have ids, in that order, and then the new ones."""
    left = {entry.names[0]: entry for entry in entries}
    group_of = {number: group["name"] for group in previous.header["groups"] for number in group["ids"]}
    kept = []
    for number, names in enumerate(previous.header["names"], 1):
        entry = left.pop(names[0], None)
        if not entry or (entry.group, entry.record) != (group_of[number], previous.record(number)):
            raise SourceError(f"{names[0]} has id {number}, so it must stay as it was: add a new figure instead")
        if lost := set(names).difference(entry.names):
            raise SourceError(f"{names[0]} must keep its other name {min(lost)}")
        kept.append(entry)
    return [*kept, *left.values()]


def _schedule(entries: Sequence[Entry], levels: dict[str, list[int]]) -> dict[str, Any]:
    """Fix, for each level, the order in which days take its pictures and its abstract figures."""

    def mixed(ids: Iterable[int], groups: Sequence[str]) -> list[int]:
        chosen = [number for number in ids if entries[number - 1].group in groups]
        return sorted(chosen, key=lambda number: sha256(entries[number - 1].names[0].encode()).digest())

    return {
        level: {"pictures": mixed(ids, PICTURE_GROUPS), "abstract": mixed(ids, ["abstract"])}
        for level, ids in levels.items()
    }
