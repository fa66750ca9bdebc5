"""The largest upright box of a given shape that fits inside a convex polygon."""

from collections.abc import Sequence
from itertools import combinations
from math import dist

from stomachion.geometry.plane import Point, Polygon, between, sides


def largest_box_in(convex: Polygon, width: float, height: float, clearance: float = 0) -> tuple[Point, float]:
    """Find the centre and scale of the largest box of this shape that fits. Each three sides are tried as limits."""
    limits = []
    for a, b in sides(convex):
        if (length := dist(a, b)) > 1e-12:
            x, y = (a[1] - b[1]) / length, (b[0] - a[0]) / length
            reach = (abs(x) * width + abs(y) * height) / 2
            limits.append((x, y, -reach, x * a[0] + y * a[1] + clearance))
    fits = list(filter(None, map(_solve_equations, combinations(limits, 3))))
    for across, down, growth, least in limits:
        fits = [(x, y, s) for x, y, s in fits if across * x + down * y + growth * s >= least - 1e-9]
    scale = max((s for _, _, s in fits), default=0)
    if scale <= 0:
        return (0, 0), 0
    best = [(x, y) for x, y, s in fits if s > scale - 1e-9]  # between parallel sides, a whole stretch ties
    return between(min(best), max(best), 0.5), scale


def _solve_equations(rows: Sequence[tuple[float, float, float, float]]) -> tuple[float, float, float] | None:
    (a, b, c, p), (d, e, f, q), (g, h, i, r) = rows
    determinant = a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
    if abs(determinant) < 1e-9:
        return None
    return (
        (p * (e * i - f * h) - b * (q * i - f * r) + c * (q * h - e * r)) / determinant,
        (a * (q * i - f * r) - p * (d * i - f * g) + c * (d * r - q * g)) / determinant,
        (a * (e * r - q * h) - b * (d * r - q * g) + p * (d * h - e * g)) / determinant,
    )
