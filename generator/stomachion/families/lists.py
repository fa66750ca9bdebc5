"""A plain list of figures, such as the solver's results or a JSON file, that stands in for a family."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from stomachion.drawing.style import Style
from stomachion.families import FAMILIES
from stomachion.families.family import Family
from stomachion.model.figure import Arrangement, Figure
from stomachion.options.models import Detail
from stomachion.options.shared.choosing import LEVELS
from stomachion.options.table import OPTIONS
from stomachion.puzzles.sets import set_of

if TYPE_CHECKING:
    from stomachion.mesh import Mesh


class FigureList(Family):
    """Equal lists are equal families, so a server can cache their pictures."""

    showcase = "all"
    has_days = False
    groups_share_outlines = False

    def __init__(self, figures: Sequence[Arrangement], title: str, noun: str, subtitle: str = "") -> None:
        first, origins = figures[0], [FAMILIES[name] for name in {each.family for each in figures} if name in FAMILIES]
        self.figures, self.name, self.title, self.noun, self.about = tuple(figures), first.family, title, noun, subtitle
        self.refuses = frozenset({"calendar"}).union(*(each.refuses for each in origins))
        if any(hasattr(each, "annotate") for each in figures):  # one that was read from JSON may be a plain figure
            self.overlays = frozenset[str]().union(*(each.overlays for each in origins))
        self.is_flat = isinstance(first, Figure)
        self.options = frozenset({"difficulty"} if self.levels else ())
        if isinstance(first, Figure):
            self.is_curved, self.piece_set = bool(first.curve), set_of(first)
        else:
            self.options |= {name for name in FAMILIES[self.name].options if OPTIONS[name].is_own}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FigureList) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.figures, self.title, self.noun, self.about

    @property
    def count(self) -> int:
        return len(self.figures)

    @property
    def has_gaps(self) -> bool:
        return any(isinstance(figure, Figure) and figure.has_gap for figure in self.figures)

    @cached_property
    def names(self) -> Mapping[str, int]:
        return {name: number for number, name in reversed(self._facts("name"))}

    @cached_property
    def levels(self) -> Mapping[str, Sequence[int]]:
        graded = self._facts("difficulty")
        return {level: [number for number, each in graded if each == level] for level in LEVELS} if graded else {}

    def _facts(self, key: str) -> list[tuple[int, str]]:
        facts = (dict(figure.facts) for figure in self.figures)
        return [(number, str(each[key])) for number, each in enumerate(facts, 1) if key in each]

    def figure(self, number: int, detail: Detail) -> Arrangement:
        return self.figures[number - 1]

    def piece_count(self, number: int, detail: Detail) -> int:
        return self.figures[number - 1].piece_count

    def ignores(self, number: int | None = None) -> frozenset[str]:
        return frozenset() if self.is_flat else FAMILIES[self.name].ignores()

    # Only their own family knows how to draw solids.

    def flatten(self, figure: Arrangement, detail: Detail, view: str) -> Figure:
        return figure if isinstance(figure, Figure) else FAMILIES[self.name].flatten(figure, detail, view)

    def turn(self, figure: Arrangement, detail: Detail, view: str, frames: int) -> list[Figure]:
        return FAMILIES[self.name].turn(figure, detail, view, frames)

    def mesh(self, figure: Arrangement, style: Style, millimetres: float, to_print: bool) -> "Mesh":
        return FAMILIES[self.name].mesh(figure, style, millimetres, to_print)
