"""Measures of a figure's outline: how hard it is to fill, and whether two are congruent."""

from collections.abc import Sequence
from math import dist

from stomachion.geometry.exact import TURNS, Motion
from stomachion.geometry.plane import Point, Polygon, Segment, cross, sides
from stomachion.geometry.regions import Rings
from stomachion.options.shared.choosing import LEVELS

# A triangle that shows both its legs shows 59% of its edge, and a square that shows two sides only 50%.
_GIVEN_AWAY = 0.55
_POSES = [Motion(turn, mirrored=mirrored).rounded() for turn in TURNS for mirrored in (False, True)]

Fingerprint = tuple[tuple[Point, ...], ...]


def hardness(pieces: Sequence[Polygon], rings: Rings) -> float:
    """Score a figure from 0 to 1: the mean of the shares of hidden edges and of pieces not given away."""
    boundary = [side for ring in rings for side in sides(ring)]
    lengths = [sum(dist(*side) for side in sides(piece)) for piece in pieces]
    showing = [sum(_shared(side, other) for side in sides(piece) for other in boundary) for piece in pieces]
    given_away = sum(shown > _GIVEN_AWAY * length for shown, length in zip(showing, lengths, strict=True))
    return round((2 - sum(showing) / sum(lengths) - given_away / len(pieces)) / 2, 6)


def level_of(score: float, limits: tuple[float, float]) -> str:
    """Name a score's level. `limits` are the least hardness of a medium figure and of a hard one."""
    return LEVELS[sum(score >= limit for limit in limits)]


def fingerprint(rings: Rings) -> Fingerprint:
    """Compute a value that only congruent outlines share. Our figures turn by multiples of 45°."""
    found = []
    for pose in _POSES:
        moved = [pose.polygon(ring) for ring in rings]
        left, top = (min(point[axis] for ring in moved for point in ring) for axis in (0, 1))
        placed = [[(round(x - left, 6), round(y - top, 6)) for x, y in ring] for ring in moved]
        found.append(tuple(sorted(side for ring in placed for side in sides(ring))))
    return min(found)


def _shared(side: Segment, other: Segment) -> float:
    """Return the length along which two segments run together."""
    if any(abs(cross(*side, point)) > 1e-9 for point in other):
        return 0
    span = max(dist(a, b) for a in side for b in other)
    lengths = dist(*side), dist(*other)
    return max(0, sum(lengths) - max(span, *lengths))
