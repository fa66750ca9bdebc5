"""A figure as a gallery, a search or a form shows it: a small picture with its name."""

from typing import NamedTuple

from stomachion.families.family import Family
from stomachion.model.figure import Arrangement
from stomachion.options.models import Detail, fill
from stomachion.options.shared.choosing import LEVEL_NAMES
from stomachion.text.messages import phrase

SMALL = {"size": "160x160", "background": "transparent"}  # a thumbnail's options


class Card(NamedTuple):
    url: str
    image: str
    name: str
    note: str = ""
    game: str = ""
    tick: tuple[str, int] | None = None  # its family and id, if it can be chosen


def plain_figure(family: Family, number: int) -> Arrangement:
    """Make a figure for its title and facts, with no work spent on depth or on a projection."""
    return family.figure(number, fill(Detail, {}))


def small(family: Family, address: object) -> dict[str, str]:
    """Give a thumbnail's options. A figure's own caption is left out, as its name stands beneath it."""
    number = address if isinstance(address, int) else family.names.get(str(address))
    figure = plain_figure(family, number) if number and family.has_names else None
    return SMALL | {"text": "none"} if getattr(figure, "caption", None) else SMALL


def has_one_shape(family: Family) -> bool:
    """Tell whether all of a family's figures have the same outline, as the squares do."""
    return family.groups_share_outlines and len(family.groups) < 2 and not family.has_names


def name_of_figure(family: Family, number: int) -> str:
    return plain_figure(family, number).title if family.has_names else phrase("No. {id}", id=number)


def level_of(family: Family, number: int) -> str:
    """Name a figure's difficulty, if its family is graded."""
    return next((LEVEL_NAMES[level] for level, ids in family.levels.items() if number in ids), "")
