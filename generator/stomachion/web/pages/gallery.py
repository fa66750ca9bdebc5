"""A family's gallery: its groups, or its figures with a box to tick each, a page at a time."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from flask import Blueprint, Response, request

from stomachion.errors import NotFound
from stomachion.families.family import Group
from stomachion.families.idsets import chosen_group, chosen_ids, pool
from stomachion.options.parsing import read_value
from stomachion.options.shared.choosing import LEVEL_NAMES
from stomachion.options.table import prompt_of
from stomachion.products.table import PICTURE
from stomachion.text.messages import phrase, plural
from stomachion.web.pages.cards import Card, level_of, name_of_figure
from stomachion.web.pages.controls import as_label
from stomachion.web.pages.forms import form_links
from stomachion.web.pages.offers import for_every_figure
from stomachion.web.pages.rendering import page
from stomachion.web.pages.state import SETS, THUMBNAIL, Query, State
from stomachion.web.query import pairs_in

routes = Blueprint("gallery", __name__)

_PER_PAGE = 60
_MOST_WITHOUT_GROUPS = 100
_MOST_GROUP_FILTERS = 13


class Filter(NamedTuple):
    label: str
    url: str
    is_current: bool


@routes.get("/<family>/")
def gallery(family: str) -> Response:
    state = State.of_page(family, PICTURE, "1", besides=["page"])
    group, ids = chosen_group(state.family, state.asked.selection), _ids(state)
    is_too_many = not state.kept(*SETS) and len(ids) > _MOST_WITHOUT_GROUPS and not state.family.has_names
    groups = [each for each in state.family.groups if each.ids] if is_too_many else []
    total = max(1, ceil(len(groups or ids) / _PER_PAGE))
    number = read_value("page", dict(pairs_in(request.query_string)).get("page") or 1)
    if number > total:
        raise NotFound(f"the gallery has no page {number}: use 1 to {total}")
    window, look = slice((number - 1) * _PER_PAGE, number * _PER_PAGE), for_every_figure(state, state.look)
    cards = [_group_card(state, each) for each in groups[window]]
    near = sorted({1, total, *range(max(1, number - 2), min(total, number + 2) + 1)})
    # Today's figure of a puzzle comes as a silhouette, so that its answer is seen only by those who ask.
    today = for_every_figure(state, state.without("seed")) | ({"view": "silhouette"} if state.family.is_puzzle else {})
    return page(
        "gallery.html",
        family=state.family,
        state=state,
        group=group,
        count=len(ids),
        filters=_filters(state, group, shows_groups=bool(groups)),
        cards=cards or [_figure_card(state, each, look) for each in ids[window]],
        number=number,
        total=total,
        pages={each: state.page("", {**state.typed, "page": each}) for each in near},
        today=state.page("daily", today),
        forms=form_links(state),
        games=state.is_playable and state.game_page("", state.kept(*SETS, "palette")),
        card=state.link(f"{ids[0] if ids else 1}.png", {**state.kept(*THUMBNAIL), "size": "1200x630"}, True),
    )


def _ids(state: State) -> Sequence[int]:
    """List the ids that the filters leave. Unlike a sheet's set, it starts from the whole family and may be empty."""
    family, selection = state.family, state.asked.selection
    ids = pool(family, selection)
    if selection.ids or selection.without:
        ids = chosen_ids(family, selection._replace(ids=selection.ids or "all", difficulty=None), 2 * family.count)
    level = set(family.levels.get(selection.difficulty or "", ()))
    return [number for number in ids if number in level] if selection.difficulty else ids


def _group_card(state: State, group: Group) -> Card:
    url = state.page("", {**state.typed, "group": group.number})
    note = plural("{count} figure", "{count} figures", len(group.ids))
    return Card(url, state.thumbnail(group.ids[0]), as_label(group.name), note)


def _figure_card(state: State, number: int, look: Query) -> Card:
    family, number = state.family, state.family.adjusted(number, state.asked.selection)
    game = state.game_page(number, look) if state.is_playable else ""
    name, level = name_of_figure(family, number), level_of(family, number)
    return Card(state.page(number, look), state.thumbnail(number), name, level, game, (family.name, number))


def _filters(state: State, group: Group | None, shows_groups: bool) -> dict[str, list[Filter]]:
    family, level = state.family, state.asked.selection.difficulty

    def choice(label: str, is_current: bool, **changes: object) -> Filter:
        return Filter(label, state.page("", {**state.typed, **changes}), is_current)

    filters: dict[str, list[Filter]] = {}
    if family.groups and not shows_groups:
        few = family.groups if len(family.groups) <= _MOST_GROUP_FILTERS else [group] if group else []
        if named := [
            choice(as_label(each.name), each == group, group=each.number, ids=None) for each in few if each.ids
        ]:
            filters[phrase("Group")] = [choice(phrase("All"), not group, group=None), *named]
    if family.themes:
        theme = state.asked.selection.ids
        themes = [choice(label, each == theme, ids=each, group=None) for each, label in family.themes.items()]
        filters[phrase("Theme")] = [choice(phrase("All"), not theme, ids=None), *themes]
    if family.levels:
        levels = [
            choice(label, each == level, difficulty=each)
            for each, label in LEVEL_NAMES.items()
            if family.levels.get(each)
        ]
        filters[phrase("Difficulty")] = [choice(phrase("Any"), not level, difficulty=None), *levels]
    if family.is_puzzle:
        views = prompt_of("view")
        filters[views.label] = [
            choice(views.choices["solution"], not state.hides_answer, view="solution", hints=None),
            choice(views.choices["silhouette"], state.hides_answer, view="silhouette"),
        ]
    return filters
