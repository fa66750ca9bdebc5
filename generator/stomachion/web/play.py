"""The game: its pages, the data that they fetch, and their scripts."""

import gzip
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any
from zlib import crc32

from flask import Blueprint, Response, abort, request

from stomachion import api
from stomachion.clock import zone_for_browser
from stomachion.families.family import Family
from stomachion.families.idsets import pool
from stomachion.jobs.request import Request
from stomachion.model.figure import Figure
from stomachion.options.parsing import name_of
from stomachion.options.table import options_with
from stomachion.products.game.assets import game_files
from stomachion.products.game.grid import grid_groups, is_cut_short, puzzles_in, queue_entry, solved_tiles
from stomachion.products.game.page import POLICY, render_page
from stomachion.products.game.puzzle import free_play_data, piece_set_of, puzzle_for
from stomachion.products.game.words import PAGE_WORDS, SCRIPT_WORDS
from stomachion.products.table import GAME
from stomachion.text.messages import Amount, capitalised, phrase, translate
from stomachion.web.pages.language import browser_language
from stomachion.web.pages.state import FINDING, THUMBNAIL
from stomachion.web.query import link, options_in, warning_header
from stomachion.web.replies import EMBEDDABLE
from stomachion.web.service import served_families, served_family, service

routes = Blueprint("play", __name__)

# The options that go along in links: those that choose the set, those of any one game, and those of its look alone.
_CHOICE = tuple(name for name in FINDING if name != "seed")
_GAME = tuple(name for name in GAME.options() if name not in (*_CHOICE, "seed", "layout"))
_LOOK = tuple(name for name in _GAME if name not in options_with("puzzle"))
_UNSAID = ("play", "view", "size")  # these need no warning: a game is a silhouette, and its iframe has a size
_MEDIA_TYPES = {"js": "text/javascript", "css": "text/css"}
_LAGS = {"daily": 0, "yesterday": 1}
_LONGEST_QUEUE = 300  # puzzles for Next to choose from; if all of them are solved, it leads to the grid
_MOST_FILTERS = 12


@dataclass(frozen=True)
class Visit:
    """A request for a game, with its options as they were typed, to carry on into links."""

    family: Family
    asked: Request
    typed: Mapping[str, str]
    bare: bool = False  # whether it is for an iframe

    @classmethod
    def read(cls, name: str, address: str | None, bare: bool = False) -> "Visit":
        piece_set_of(family := served_family(name))
        ours = options_in(request.query_string, _UNSAID, GAME, family, address or "new")
        pairs = [(key, value.strip()) for key, value in ours if value.strip()]
        asked = GAME.read(family, pairs, service().config, address)
        if not bare and "lang" not in asked.given:
            asked = asked.with_values(lang=browser_language())
        return cls(family, asked, {name_of(key) or key: value for key, value in pairs}, bare)

    @cached_property
    def figure(self) -> Figure:
        target = self.asked.target
        return self.asked.figures([target.id], target.day).figure(0)

    @property
    def is_own(self) -> bool:
        return "layout" in self.typed

    def say(self, text: str) -> str:
        return translate(text, self.asked.option("lang"))

    def kept(self, *names: str) -> dict[str, str]:
        return {name: self.typed[name] for name in names if name in self.typed}

    def link(self, path: str, *names: str, **more: object) -> str:
        """Link to one of the family's addresses, with the named options. A {} stays, for the script to fill in."""
        address = link(path.replace("{family}", self.family.name), {**self.kept(*names), **more})
        return address.replace("=%7B%7D", "={}", "{}" in more.values())

    def game(self, address: object, *names: str) -> str:
        """Link to a game of the same kind: an iframe stays an iframe."""
        path = f"{'embed' if self.bare else 'play'}/{{family}}/{address}"
        return self.link(path, *_GAME, *names, play=1 if self.bare else None)

    def grid(self, **changes: object) -> str:
        return self.link("play/{family}/", *_GAME, *_CHOICE, **changes)

    @cached_property
    def addresses(self) -> Mapping[int, int]:
        """The number that stands for each id. With `group`, numbers count within that group."""
        ids = pool(self.family, self.asked.selection)
        return {number: at for at, number in enumerate(ids, 1)} if len(ids) < self.family.count else {}

    def address_of(self, number: int) -> int:
        return self.addresses.get(number, number)

    @property
    def permanent(self) -> tuple[str, tuple[str, ...]]:
        """An address that will always show this figure, and the options that it needs."""
        if self.is_own:
            return "own", ("layout",)
        return (str(self.figure.day), _CHOICE) if self.figure.day else (str(self.figure.id), ())

    def puzzle(self) -> dict[str, Any]:
        address, needed = self.permanent
        return puzzle_for(self.asked, self.figure, self.link(f"{{family}}/{address}", *needed, *_LOOK, "pieces"))

    def settings(self, around: int = 0, **links: str) -> dict[str, Any]:
        """Make the settings that all the pages share. Next goes on from the id `around`."""
        puzzles = [] if self.is_own else list(puzzles_in(self.asked))
        start = next((at for at, each in enumerate(puzzles) if each.first <= around <= each.last), 0)
        queue = (puzzles[start:] + puzzles[:start])[:_LONGEST_QUEUE]
        zone = zone_for_browser(self.asked.selection.tz)
        plain = replace(self, typed={k: v for k, v in self.typed.items() if k != "text"}) if self.is_own else self
        usual = {"day": plain.game("{}", *_CHOICE), "today": plain.game("daily", *_CHOICE), "grid": plain.grid()}
        return {
            "links": {"root": link(""), "figure": usual["day"], **usual, **links},
            "queue": [queue_entry(each, self.address_of(each.id)) for each in queue],
            "zone": zone if "tz" in self.asked.values else "",
            "pictureZone": "" if self.bare else zone,
        }


@routes.get("/play/")
@routes.get("/play/<family>/<address>")
def play(family: str = "tangram-figure", address: str = "daily", bare: bool = False) -> Response:
    """Serve the game's page. A `bare` one is the game alone, for /embed/…?play=1."""
    if address.strip().lower() == "new":
        return _free_play(Visit.read(family, None, bare))
    return _puzzle_page(Visit.read(family, address, bare))


def _puzzle_page(visit: Visit) -> Response:
    name, kind = visit.family.name, visit.asked.target.kind
    address, needed = visit.permanent
    lang = {"lang": visit.asked.option("lang")} if visit.bare else {}  # an iframe does not follow the browser's
    links = {
        "data": visit.link("play/{family}/{}/puzzle.json", *_GAME, *_CHOICE, **lang),
        "share": replace(visit, bare=False).game("{}" if visit.figure.day else address, *needed),
    }
    if kind == "random":
        links["here"] = visit.game(visit.address_of(visit.figure.id), *_CHOICE)
    if name == "square" and not visit.is_own:
        links["identify"] = visit.link("play/square/made.json", *_LOOK, layout="{}", **lang)
    settings = {**visit.settings(visit.figure.id, **links), "puzzle": visit.puzzle(), "lag": _LAGS.get(kind)}
    more = {"grid": settings["links"]["grid"]} | ({"daily": settings["links"]["today"]} if kind != "daily" else {})
    more |= {"random": visit.game("random", *_CHOICE)} | ({"make": make} if (make := _free_play_link(visit)) else {})
    card = {**visit.kept(*needed, *THUMBNAIL), "view": "silhouette", "size": "1200x630"}
    picture = link(f"{name}/{address}.png", card, absolute=True)
    oembed = None if visit.bare else link("oembed", {"url": link(request.path[1:], visit.typed, True)}, True)
    return _page("page.html", visit, settings, more=more, card=picture, oembed=oembed)


def _free_play_link(visit: Visit) -> str:
    """Link to the page for laying out a figure, if the pieces have layout codes."""
    return visit.link("play/{family}/new", *_LOOK, "pieces") if "layout" in visit.family.options else ""


def _free_play(visit: Visit) -> Response:
    def own(path: str, **more: str) -> str:
        return visit.link(path, *_LOOK, layout="{}", **more)

    if not _free_play_link(visit):
        abort(404)
    downloads = {
        **{name.upper(): own(f"{{family}}/own.{name}") for name in ("svg", "png", "pdf")},
        "silhouette": own("{family}/own.png", view="silhouette"),
        "worksheet": visit.link("{family}/worksheet.pdf", lang=visit.asked.option("lang"), layout="{}"),
        "all_formats": own("{family}/own"),
    }
    pieces = piece_set_of(visit.family).cut_into(visit.asked.option("pieces"))
    puzzle = free_play_data(visit.family.name, pieces, PAGE_WORDS["make"], visit.asked.option("lang"))
    settings = {**visit.settings(own=own("play/{family}/own")), "puzzle": puzzle, "queue": []}
    more = {"grid": visit.grid(), "daily": visit.game("daily"), "random": visit.game("random")}
    return _page("page.html", visit, settings, more=more, downloads=downloads)


@routes.get("/play/<family>/")
def grid(family: str) -> Response:
    """Serve the page of puzzles to choose from."""
    visit = Visit.read(family, None)
    tiles = visit.link("play/{family}/tiles.json", *_GAME, *_CHOICE)
    groups = grid_groups(
        visit.asked,
        lambda number: visit.game(visit.address_of(number), *_CHOICE),
        lambda group: visit.grid(group=group.number),
    )
    context = {"groups": groups, "filters": _filters(visit), "make": _free_play_link(visit)}
    return _page("grid.html", visit, visit.settings(tiles=tiles), is_cut=is_cut_short(visit.asked), **context)


def _filters(visit: Visit) -> list[tuple[str, list[tuple[str, str, bool]]]]:
    """List the links that narrow the grid to a group or a level. Each leads to at least one puzzle."""
    family, given = visit.family, visit.asked.given

    def choices(option: str, every: str, named: Mapping[Any, str]) -> list[tuple[str, str, bool]]:
        return [
            (capitalised(visit.say(name)), visit.grid(**{option: value}), value == given.get(option))
            for value, name in {None: every, **named}.items()
        ]

    if "ids" in given or family.groups_share_outlines:
        return []
    groups = {each.group for each in puzzles_in(visit.asked.with_values(group=None))}
    levels = {each.level for each in puzzles_in(visit.asked.with_values(difficulty=None))}
    by_group = {each.number: each.name for each in family.groups if each.name in groups}
    by_level = {level: SCRIPT_WORDS[level] for level in family.levels if level in levels}
    return [
        (visit.say(phrase("Groups")), choices("group", phrase("All groups"), by_group)[:_MOST_FILTERS]),
        (visit.say(phrase("Levels")), choices("difficulty", phrase("All levels"), by_level)),
    ]


def _page(template: str, visit: Visit, settings: Mapping[str, Any], **context: Any) -> Response:
    kept = visit.kept(*_LOOK, "tz")
    menu = [
        (visit.say(each.title), link(f"play/{name}/", kept), name == visit.family.name)
        for name, each in served_families().items()
        if each.piece_set
    ]
    html = render_page(
        template,
        visit.asked,
        visit.family.noun,
        settings,
        bare=visit.bare,
        assets=link(f"assets/play-{_version()}/"),
        favicon=link("favicon.ico"),
        home=link("", visit.kept("lang")),
        menu=menu,
        **context,
    )
    reply = _reply(html.encode(), "text/html")
    reply.headers["Content-Security-Policy"] = POLICY if visit.bare else f"{POLICY}; frame-ancestors 'self'"
    if visit.bare:  # a cross-origin-isolated blog asks for this
        reply.headers["Cross-Origin-Embedder-Policy"] = "require-corp"
    return reply


@routes.get("/play/<family>/<address>/puzzle.json")
def puzzle(family: str, address: str) -> Response:
    """Serve what a daily page fetches when the reader's date is not the one that it was sent."""
    return _json(Visit.read(family, address).puzzle())


@routes.get("/play/<family>/tiles.json")
def tiles(family: str) -> Response:
    """Serve the names and pieces that the grid's solved tiles take."""
    return _json(solved_tiles(Visit.read(family, None).asked))


@routes.get("/play/square/made.json")
def made() -> Response:
    """Say which of the catalog's squares a layout is."""
    visit = Visit.read("square", "own")
    square = api.identify("square", visit.figure.as_dict()["pieces"])
    total = Amount(visit.family.count)
    words = {
        "title": square.title,
        "sentence": phrase("You made No. {id} of the {total} squares.", id=square.id, total=total),
        "boast": phrase("I made No. {id}.", id=square.id),
    }
    page = visit.link(f"square/{square.id}", *_LOOK, pieces=11 if len(visit.figure.pieces) == 11 else None)
    return _json({"id": square.id, "link": page, **{name: visit.say(text) for name, text in words.items()}})


def _json(value: Mapping[Any, Any]) -> Response:
    return _reply(json.dumps(value).encode(), "application/json")


@routes.get("/assets/play-<version>/<path:name>")
def asset(version: str, name: str) -> Response:
    """Serve a script or the style sheet. Modules import by relative addresses, so the folder has the version."""
    if name not in game_files():
        abort(404)
    lasting = "public, max-age=31536000, immutable" if version == _version() else "no-cache"
    return _reply(game_files()[name], _MEDIA_TYPES[name.rpartition(".")[2]], lasting, "Accept-Encoding")


def _reply(
    body: bytes, media_type: str, caching: str = "no-cache", vary: str = "Accept-Encoding, Accept-Language"
) -> Response:
    """Compress a reply, and let any page use it: a sandboxed iframe counts as another origin."""
    headers = {**EMBEDDABLE, **warning_header(), "Cache-Control": caching, "Vary": vary}
    if request.accept_encodings["gzip"]:
        body, headers["Content-Encoding"] = gzip.compress(body, mtime=0), "gzip"
    return Response(body, headers=headers, mimetype=media_type)


@cache
def _version() -> str:
    return f"{crc32(b''.join(game_files().values())):x}"
