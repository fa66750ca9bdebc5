"""The search page: figures of every family by name, number or date."""

from datetime import date
from typing import NamedTuple

from flask import Blueprint, Response, request

from stomachion.families.family import Family
from stomachion.families.search import day_in, is_about, matches, nearest_name, words_of
from stomachion.options.shared.lettering import LANGUAGES
from stomachion.text.messages import phrase, translate
from stomachion.web.pages.cards import SMALL, Card, level_of, plain_figure, small
from stomachion.web.pages.language import page_language, page_link
from stomachion.web.pages.rendering import page
from stomachion.web.pages.shelves import all_families, emblem_of, is_playable
from stomachion.web.query import link

routes = Blueprint("search", __name__)

_LONGEST = 100  # characters
_MOST_SHOWN = 96  # of one family


class Shelf(NamedTuple):
    heading: str | date
    cards: list[Card]
    total: int = 0
    gallery: str = ""  # where the rest are


class Results(NamedTuple):
    shelves: list[Shelf]
    meant: str = ""  # what to try instead, if nothing was found


@routes.get("/search")
def search_page() -> Response:
    text = " ".join(request.args.get("q", "").split())[:_LONGEST]
    return page("search.html", task="figures", query=text, results=search(text))


def search(text: str) -> Results:
    """Find the figures that a name, a number or a date means, and the families that it names."""
    words, families = words_of(text[:_LONGEST]), all_families()
    if not words:
        return Results([])
    if day := _day_named(text[:_LONGEST]):
        heading = day if isinstance(day, date) else phrase("Today") if day == "daily" else phrase("Yesterday")
        return Results([Shelf(heading, [_day_card(family, day) for family in families])])
    found = {family: ids for family in families if (ids := matches(family, words))}
    if all(len(ids) == 1 for ids in found.values()):  # as for a number: one row is easier to take in
        cards = [_card(family, ids[0], family.title) for family, ids in found.items()]
        shelves = [Shelf(phrase("Figures"), cards)] if cards else []
    else:
        shelves = [
            Shelf(family.title, [_card(family, n) for n in ids[:_MOST_SHOWN]], len(ids), page_link(f"{family.name}/"))
            for family, ids in found.items()
        ]
    if named := [family for family in families if is_about(family, words)]:
        cards = [Card(page_link(f"{each.name}/"), emblem_of(each), each.title) for each in named]
        shelves.append(Shelf(phrase("Galleries"), cards))
    return Results(shelves, "" if shelves else nearest_name(families, words, page_language()))


def _day_named(text: str) -> date | str | None:
    """Read a date, or the address `daily` or `yesterday`."""
    for address, word in (("daily", phrase("Today")), ("yesterday", phrase("Yesterday"))):
        if words_of(text) in ((address,), *(words_of(translate(word, lang)) for lang in LANGUAGES)):
            return address
    return day_in(text, month_first=(request.accept_languages.best or "").lower() == "en-us")


def _card(family: Family, number: int, note: str = "") -> Card:
    figure = plain_figure(family, number)
    name = dict(figure.facts).get("name")
    # Only a name that needs no escaping makes a better address than the id.
    is_tidy = isinstance(name, str) and name.isascii() and name.replace("-", "").isalnum() and not name.isdigit()
    path = f"{family.name}/{name if is_tidy and family.names.get(str(name)) == number else number}"
    game = page_link(f"play/{path}") if is_playable(family) else ""
    image = link(f"{family.name}/{number}.svg", small(family, number))
    return Card(page_link(path), image, figure.title, note or level_of(family, number), game, (family.name, number))


def _day_card(family: Family, day: date | str) -> Card:
    """Show a family's figure of a day. A puzzle's is a silhouette with no name, as in its game."""
    path, view = f"{family.name}/{day}", {"view": "silhouette"} if family.is_puzzle else {}
    game = page_link(f"play/{path}") if is_playable(family) else ""
    return Card(page_link(path, view), link(f"{path}.svg", SMALL | view), family.noun, game=game)
