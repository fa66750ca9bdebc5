"""What a figure must satisfy to enter a catalog."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from stomachion.families.figures.records import GROUPS
from stomachion.geometry.exact import ExactPolygon, Surd
from stomachion.geometry.exact_regions import Contact, area, clusters, contacts
from stomachion.options.shared.choosing import LEVELS
from stomachion.puzzles.language import Composition, Kit, read_source

MOST_HANGING = 3

# These words already mean something where a figure's name can stand: in a URL, or in `ids`.
_ROUTES = ("tour", "poster", "calendar", "worksheet", "gallery", "feed", "cut", "new", "own", "index")
_ADDRESSES = ("daily", "today", "yesterday", "tomorrow", "random")
RESERVED = frozenset((*_ROUTES, *_ADDRESSES, *GROUPS, *LEVELS, "all", "first", "distinct", "pictures", "sampler"))


def compile_source(text: str, kit: Kit, taken: set[str] | None = None) -> list[Composition]:
    """Read a source's figures, each with all that is wrong with it. `taken` gathers names across files."""
    found = read_source(text, kit)
    taken = set() if taken is None else taken
    for each in found:
        if missing := [piece for piece in kit if piece not in each.corners]:
            each.faults.append(f"missing: {', '.join(missing)}")
        if each.group not in GROUPS:
            each.faults.append(f"the group must be one of {', '.join(GROUPS)}")
        each.faults += name_faults(each.names, taken)
        each.faults += layout_faults({piece: clockwise(corners) for piece, corners in each.corners.items()})
    return found


def clockwise(corners: ExactPolygon) -> ExactPolygon:
    return corners if area(corners).sign() > 0 else corners[::-1]


def matching_order(shape: ExactPolygon, piece: ExactPolygon) -> ExactPolygon:
    """Put a clockwise piece's corners in the order of its shape's: anticlockwise if it is turned over."""
    orders = (way[at:] + way[:at] for way in (piece, piece[::-1]) for at in range(len(piece)))
    wanted = distances(shape)
    return next(order for order in orders if distances(order) == wanted)


def distances(polygon: ExactPolygon) -> list[Surd]:
    """Return the squared distance between each pair of corners, which congruent polygons share."""
    return [(step := a.minus(b)).dot(step) for a, b in combinations(polygon, 2)]


def name_faults(names: Iterable[str], taken: set[str]) -> list[str]:
    """List what is wrong with a figure's names, and add them to `taken`."""
    faults = []
    for name in names:
        if not re.fullmatch(r"[a-z]+(-[a-z0-9]+)*", name):
            faults.append(f"write the name '{name}' in small letters, with hyphens between words")
        elif name in RESERVED or name.startswith(("word-", "abstract-")):
            faults.append(f"the name '{name}' is reserved")
        elif name in taken:
            faults.append(f"the name '{name}' is already taken")
        taken.add(name)
    return faults


def layout_faults(pieces: Mapping[str, ExactPolygon]) -> list[str]:
    """Overlaps, loose pieces, and too many that hang by a point."""
    names = list(pieces)
    met = contacts(list(pieces.values()))
    faults = [f"{names[i]} overlaps {names[j]}" for (i, j), how in met.items() if how is Contact.OVERLAP]
    loose = clusters(len(names), [pair for pair, how in met.items() if how >= Contact.POINT])[1:]
    hanging = clusters(len(names), [pair for pair, how in met.items() if how >= Contact.EDGE])[1:]
    if loose:
        faults.append(f"detached from the rest: {_listed(loose, names)}")
    elif len(hanging) > MOST_HANGING:
        faults.append(f"more than {MOST_HANGING} parts hang by a point: {_listed(hanging, names)}")
    return faults


def _listed(parts: Iterable[set[int]], names: Sequence[str]) -> str:
    return ", ".join("+".join(names[at] for at in sorted(part)) for part in parts)
