"""The pages behind the menu's tasks, each with rows of pictures that lead on. The start page shows some of each."""

from typing import NamedTuple

from flask import Blueprint, Response

from stomachion.families.family import Family
from stomachion.options.models import Detail, fill
from stomachion.products.worksheet.options import TASKS
from stomachion.text.messages import phrase, plural
from stomachion.web.pages.cards import SMALL, Card, name_of_figure
from stomachion.web.pages.language import page_language, page_link
from stomachion.web.pages.layouts import FORMS
from stomachion.web.pages.rendering import page
from stomachion.web.pages.shelves import emblem_of, mathematical_families, puzzle_families
from stomachion.web.query import link
from stomachion.web.service import service

routes = Blueprint("rooms", __name__)

_ROW = 6


class Room(NamedTuple):
    key: str
    title: str
    about: str
    cards: list[Card]
    more: tuple[str, str] | None = None  # a link's label and address
    style: str = "six"


@routes.get("/figures")
def figures() -> Response:
    about = phrase("Open one to play, embed or download it. Tick several to make a poster, worksheets or a book.")
    rooms = [_family_room(family, can_tick=True) for family in puzzle_families()]
    return page("rooms.html", task="figures", title=phrase("Figures"), about=about, rooms=rooms)


@routes.get("/print")
def printing() -> Response:
    return _one_room(_print_room())


@routes.get("/make")
def making() -> Response:
    return _one_room(_make_room())


@routes.get("/mathematics")
def mathematics() -> Response:
    return _one_room(_mathematics_room())


@routes.get("/about")
def about() -> Response:
    return page("about.html", task="mathematics")


def start_rooms() -> list[Room]:
    """List the rooms that the start page shows below today's square."""
    collections = list(service().collections.values())
    families = [family for family in puzzle_families() if family not in collections]
    showpieces = [*_samples(families[0], _ROW - 1), *_samples(families[1], 1)]
    about = phrase("Seven pieces make a cat, and fourteen an elephant.")
    pictures = Room("figures", phrase("Figures"), about, showpieces, (phrase("All the figures"), page_link("figures")))
    printed = _print_room()
    printed = printed._replace(cards=printed.cards[:3], more=(phrase("More to print"), page_link("print")))
    return [*map(_family_room, collections), pictures, _play_room(), printed, _make_room(), _mathematics_room()]


def _one_room(room: Room) -> Response:
    rooms = [room._replace(title="", about="", style="large" if room.style == "six" else room.style)]
    return page("rooms.html", task=room.key, title=room.title, about=room.about, rooms=rooms)


def _samples(family: Family, count: int, can_tick: bool = False) -> list[Card]:
    return [
        Card(
            page_link(f"{family.name}/{number}"),
            link(f"{family.name}/{number}.svg", SMALL),
            name_of_figure(family, number),
            tick=(family.name, number) if can_tick else None,
        )
        for number in family.sets[family.showcase][:count]
    ]


def _family_room(family: Family, can_tick: bool = False) -> Room:
    more = plural("See the {count} figure", "See all {count} figures", family.count), page_link(f"{family.name}/")
    return Room(f"of-{family.name}", family.title, family.about, _samples(family, _ROW, can_tick), more)


def _play_room() -> Room:
    hidden = {**SMALL, "view": "silhouette"}
    cards = [
        Card(
            page_link(f"play/{each.name}/daily"),
            link(f"{each.name}/daily.svg", hidden | ({} if each.is_puzzle else {"hints": "4"})),
            each.title,
            plural("{count} piece", "{count} pieces", each.piece_count(1, fill(Detail, {}))),
        )
        for each in puzzle_families()
    ]
    loose = link("tangram/classic.svg", {**SMALL, "view": "exploded"})
    cards.append(Card(page_link("play/tangram/new"), loose, phrase("Make your own")))
    about = phrase("Fill the shape with the pieces, by mouse, touch or keys. There are new ones every day.")
    return Room("games", phrase("Play today’s puzzles"), about, cards)


def _print_room() -> Room:
    def sample(
        form: str, family: str, options: dict[str, object], name: str = "", note: str = "", **shown: object
    ) -> Card:
        image = link(
            f"{family}/{FORMS[form].product.name}.svg", {**options, **shown, "page": 1, "lang": page_language()}
        )
        return Card(page_link(f"{family}/{form}", options), image, name or FORMS[form].tab, note or FORMS[form].about)

    two_sided = phrase("An outline on the front, and its answer on the back.")
    cards = [
        sample("poster", "square", {"ids": "core"}),
        sample("worksheet", "tangram-figure", {}, phrase("Worksheets"), ids="cat", palette="default"),
        sample("calendar", "square", {}),
        sample("worksheet", "tangram-figure", {"task": "cards"}, TASKS["cards"], two_sided),
        sample("book", "tangram-figure", {"count": 50, "paper": "6x9in"}),
        sample("banner", "tangram-figure", {}, words="Ada Leo Mia Max", landscape=0),
    ]
    about = phrase("For a wall, a classroom or a year of puzzles. Each form shows its sheets as you change it.")
    return Room("print", phrase("Print"), about, cards, style="papers")


def _make_room() -> Room:
    def sample(path: str, name: str, note: str, view: str | None = None, **options: object) -> Card:
        drawn = link(f"{path}.svg", {**SMALL, "view": view}) if view else link(f"{path}/cut.svg", options | bold)
        return Card(page_link(f"{path}/cut", options), drawn, name, note)

    bold = {"line_width": "2mm", "line_color": "#23252e"}
    laser, printer = phrase("For a laser cutter"), phrase("For a 3D printer")
    cards = [
        sample("square/classic", phrase("A Stomachion in a tray"), laser, tray=1),
        sample("tangram/classic", phrase("A tangram in a tray"), laser, tray=1),
        sample("tangram-figure/cat", phrase("A cat in its own frame"), laser, tray=1),
        sample("tangram/classic", phrase("Tangram pieces"), printer, "exploded", format="stl"),
        sample("square/classic", phrase("Stomachion pieces"), printer, "exploded", format="stl"),
        Card(page_link("solid/"), link("solid/chair44.svg", SMALL), phrase("Solids"), printer),
    ]
    about = phrase("Files at true size, to cut from wood or to print in 3D. Any figure’s page leads to its own.")
    return Room("make", phrase("Make a set"), about, cards)


def _mathematics_room() -> Room:
    cards = [Card(page_link(f"{each.name}/"), emblem_of(each), each.title) for each in mathematical_families()]
    about = phrase("Shapes cut into copies of themselves, and other ways to fill the plane and space.")
    return Room(
        "mathematics",
        phrase("Mathematics"),
        about,
        cards,
        (phrase("What is the Stomachion?"), page_link("about")),
        "row",
    )
