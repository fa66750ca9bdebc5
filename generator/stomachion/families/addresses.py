"""Finds the id for an address: a number, `daily`, `yesterday`, a date, `random` or a name."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import cache
from random import SystemRandom
from typing import Literal, NamedTuple

from stomachion.clock import today
from stomachion.errors import NotFound, OptionError, shown
from stomachion.families import FAMILIES
from stomachion.families.family import Family, Group, HasParts
from stomachion.families.source import FigureSource
from stomachion.options.models import Selection
from stomachion.options.values import integer, listed, name_key, plain, suggestion
from stomachion.schedule import day_number

# A name that is not found is looked for in these, so that the message can say where the cat is.
_NAMED_FAMILIES = ("tangram-figure", "stomachion-figure")

Address = int | str | date


class Target(NamedTuple):
    id: int
    kind: Literal["number", "name", "date", "daily", "yesterday", "seeded", "random"]
    day: date | None = None


def chosen_group(source: FigureSource, selection: Selection) -> Group | None:
    if selection.group is None or not isinstance(source, Family):
        return None
    if not 1 <= selection.group <= len(source.groups):
        raise NotFound(f"{source.name} has no group {selection.group}: use 1 to {len(source.groups)}")
    group = source.groups[selection.group - 1]
    if not group.ids:
        filled = listed(each.number for each in source.groups if each.ids)
        raise NotFound(f"no {source.noun.lower()} has {group.name}: use group {filled}")
    return group


def pool(source: FigureSource, selection: Selection) -> Sequence[int]:
    """The ids that numbers count through: all of them, or one group's."""
    group = chosen_group(source, selection)
    return group.ids if group else range(1, source.count + 1)


def pool_name(source: FigureSource, selection: Selection) -> str:
    if not isinstance(source, Family):
        return "the list of figures"
    return source.name if selection.group is None else f"{source.name} group {selection.group}"


def position(source: FigureSource, address: Address, selection: Selection) -> int:
    """The number, counting through the pool, that shows the same figure under the same options."""
    return pool(source, selection).index(_find(source, address, selection).id) + 1


def locate(source: FigureSource, address: Address, selection: Selection) -> Target:
    number, kind, day = _find(source, address, selection)
    return Target(adjusted(source, number, selection), kind, day)


def adjusted(source: FigureSource, number: int, selection: Selection) -> int:
    return source.adjusted(number, selection) if isinstance(source, HasParts) else number


def _find(source: FigureSource, address: Address, selection: Selection) -> Target:
    ids = pool(source, selection)
    if isinstance(address, datetime):
        address = (address.astimezone(selection.tz) if address.tzinfo else address).date()
    text = "" if type(address) is int else plain(address)
    number = address if type(address) is int else integer(text.removeprefix("#"))
    if number is not None:
        if not 1 <= number <= len(ids):
            raise NotFound(f"{pool_name(source, selection)} has no id {shown(number)}: use 1 to {len(ids)}")
        return Target(ids[number - 1], "number")
    if text == "random" and selection.seed is None:
        return Target(SystemRandom().choice(ids), "random")
    if not isinstance(source, Family):
        raise NotFound(f"a list of figures has no address {shown(address)}: use 1 to {len(ids)}")
    group = chosen_group(source, selection)
    if text == "random":
        return Target(source.of_seed(selection.seed or "", group), "seeded")
    if text in ("daily", "today", "yesterday"):
        day = today(selection.tz) - timedelta(days=text == "yesterday")
        return Target(source.of_day(day_number(day), group), "yesterday" if text == "yesterday" else "daily", day)
    if dated := _date(text):
        return Target(source.of_day(day_number(dated), group), "date", dated)
    if number := id_named(source, text):
        if number not in ids:
            raise NotFound(f"{text} is not in {pool_name(source, selection)}")
        return Target(number, "name")
    advice = suggestion(text, ["daily", "yesterday", "random", *source.names])
    if not advice.endswith("?"):
        examples = "".join(f", a name such as {name}" for name in list(source.names)[:1])
        advice = f"use an id from 1 to {len(ids)}, daily, a date such as 2027-03-14{examples} or random"
    if homes := [name for name in _NAMED_FAMILIES if name != source.name and id_named(FAMILIES[name], text)]:
        advice = "it is at " + listed(f"/{name}/{text.replace(' ', '-')}" for name in homes)
    raise NotFound(f"{source.name} has no address {shown(address)}: {advice}")


def groups_named(family: Family, name: str) -> list[Group]:
    """Find the groups with a name. There may be several, as with the forms' many hexagons."""
    return [
        group for group in family.groups if name_key(group.name).replace(",", "") == name_key(name).replace(",", "")
    ]


def group_number(family: Family, name: str) -> int:
    groups = groups_named(family, name)
    if len(groups) > 1:
        numbers = f"{groups[0].number} to {groups[-1].number}"
        raise OptionError(f"group={shown(name)} is ambiguous, as {len(groups)} groups have that name: use {numbers}")
    if not groups:
        names = list(dict.fromkeys(group.name for group in family.groups))
        raise OptionError(f"group={shown(name)} is not a group of {family.name}: {suggestion(name, names)}")
    return groups[0].number


def id_named(family: Family, name: str) -> int | None:
    return _ids_by_spelling(family).get(name_key(name))


@cache
def _ids_by_spelling(family: Family) -> dict[str, int]:
    return {name_key(name): number for name, number in family.names.items()}


def _date(text: str) -> date | None:
    if re.fullmatch(r"[0-9]{1,2}[-./][0-9]{1,2}[-./][0-9]{2,4}", text):
        raise NotFound(f"the date {text} is ambiguous: write year, month, day, as in 2027-03-14")
    if not (match := re.fullmatch(r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})", text)):
        return None
    try:
        return date(*map(int, match.groups()))
    except ValueError as error:
        raise NotFound(f"there is no date {text}: {error}") from None
