"""The navigator: one figure, its look, its downloads and the lines to embed it. The start page is one too."""

import re
from datetime import date
from typing import Any
from urllib.parse import quote

from flask import Blueprint, Response, redirect, request
from werkzeug.wrappers import Response as BaseResponse

from stomachion.clock import today
from stomachion.color import BLACK, WHITE, contrast
from stomachion.errors import NotFound
from stomachion.families.addresses import locate, position
from stomachion.families.idsets import pool
from stomachion.options.table import prompt_of
from stomachion.options.values import plain
from stomachion.products.table import PICTURE
from stomachion.text.messages import phrase
from stomachion.web.pages.cards import plain_figure
from stomachion.web.pages.controls import Field, Layout, fields_of, sections_of
from stomachion.web.pages.downloads import cut_form_link, figure_downloads, tour_downloads
from stomachion.web.pages.facts import dials_of, facts_of
from stomachion.web.pages.forms import form_links
from stomachion.web.pages.language import page_link
from stomachion.web.pages.offers import for_every_figure, for_figure
from stomachion.web.pages.previews import notices_of
from stomachion.web.pages.rendering import page
from stomachion.web.pages.rooms import start_rooms
from stomachion.web.pages.snippets import daily_snippets, fixed_snippets, tour_snippets
from stomachion.web.pages.state import FINDING, LOCATING, SETS, State
from stomachion.web.pages.subject import Subject
from stomachion.web.pages.touring import SECONDS_PER_STEP, has_tour, tour_playing
from stomachion.web.query import link, warn

routes = Blueprint("navigator", __name__)

_CARRIED = (*LOCATING, "layout")  # the form has no field for these
_ONE_OFF = ("seed", "layout")  # these give one figure, so links to others leave them out
_FOLDED: Layout = {"size": phrase("Size and words"), "colors": phrase("Colours and lines")}


@routes.get("/")
def start() -> Response:
    state = State.of_page("square", PICTURE, "daily")
    return _exhibit("start.html", Subject.of(state), "daily", task="daily", rooms=start_rooms())


@routes.get("/<family>/<address>")
def navigator(family: str, address: str) -> BaseResponse:
    state = State.of_page(family, PICTURE, address)
    if plain(address) == "tour":
        return redirect(state.page(1, {**state.typed, "play": "slow"}))
    if (target := state.asked.target).kind == "random":  # so that back, reload and sharing keep the figure
        options = state.look | state.kept(*SETS)
        number = pool(state.family, state.asked.selection).index(target.id) + 1
        return redirect(state.page(number, for_figure(state, options, number)))
    return _exhibit("navigator.html", Subject.of(state), address)


@routes.get("/<family>/go")
def go(family: str) -> BaseResponse:
    """Lead from the number box or the dials to a figure. Words that name none of this family's go to the search."""
    typed = request.args.get("to", "")
    address = re.sub(r"^(no|nr)\b\.?\s*|^no(?=[0-9])", "", plain(typed)) or "1"
    state = State.of_page(family, PICTURE, "1")
    try:
        target = locate(state.family, address, state.asked.selection)
    except NotFound:
        if address.isdigit():
            raise
        return redirect(page_link("search", {"q": typed}))
    found, options = (target.day, state.typed) if target.day else (target.id, state.look)
    return redirect(state.page(found, for_figure(state, dict(options), found)))


def _exhibit(template: str, subject: Subject, address: str, **more: Any) -> Response:
    state, target, this_page = subject.state, subject.target, quote(address, safe="")
    fixed_address, fixed = subject.permanent
    for_the_lines = {"refresh", *FINDING} - {"seed"}
    warn(idle := PICTURE.idle_options(state.asked, handled=for_the_lines))
    dials = dials_of(subject)
    tour = tour_playing(subject, dials)
    fields = _fields(subject)
    in_sight = {name: field for name, field in fields.items() if "main" in field.sections}
    folded = {name: field for name, field in fields.items() if name not in in_sight}
    snippet_sets = {} if state.is_own else {"daily": daily_snippets(subject)}
    return page(
        template,
        family=state.family,
        state=state,
        subject=subject,
        action=state.link(this_page, {}),
        preview=state.link("tour.svg", tour.options) if tour else subject.file_link(".svg"),
        mat=_mat(state),
        today=today(state.asked.selection.tz),
        is_solid=not state.family.is_flat,
        angles={} if tour else _angles(subject),
        steps=_steps(subject, address),
        game=state.is_playable and state.game_page(*_game_address(subject)),
        puzzle=_puzzle_link(state, this_page),
        tour=tour,
        tours={
            name: state.page(this_page, {**state.typed, "play": name}) for name in SECONDS_PER_STEP if has_tour(subject)
        },
        stop=state.page(this_page, state.typed),
        stop_at=state.page("{}", for_every_figure(state, state.look)),
        gallery=state.page("", for_every_figure(state, state.look | state.kept(*SETS))),
        permalink=state.page(fixed_address, fixed, absolute=True),
        dials=dials,
        whole_family=state.kept(*SETS) and state.page(this_page if target.day else target.id, state.look),
        facts=facts_of(subject),
        neighbours=[(n, state.page(n, state.look), state.thumbnail(n)) for n in subject.figure.neighbours],
        hidden=state.kept(*_CARRIED) | ({"play": tour.speed} if tour else {}),
        in_sight=sections_of(in_sight, {"main": ""}),
        notes=notices_of(idle, state, "picture", this_page, state.typed),
        folded=sections_of(folded, _FOLDED),
        is_unfolded=any(name in state.typed for name in folded if name not in ("lang", "tz")),
        snippet_sets=snippet_sets
        | {"fixed": tour_snippets(subject, tour.options) if tour else fixed_snippets(subject)},
        downloads=tour_downloads(state, tour.options) if tour else figure_downloads(subject),
        cut_form=not tour and cut_form_link(subject),
        forms=form_links(state, None if state.is_own or tour else target.id),
        card=subject.card,
        feed=state.link("feed.atom", state.without(*_ONE_OFF, "refresh")),
        oembed=link("oembed", {"url": state.link(this_page, state.typed, absolute=True)}, absolute=True),
        **more,
    )


def _fields(subject: Subject) -> dict[str, Field]:
    state = subject.state
    fields = fields_of(state, "picture", "own" if state.is_own else subject.target.id)
    # A picture has no use for `refresh`, but the iframe that is offered beside it has.
    fields["refresh"] = Field("refresh", "text", prompt_of("refresh"), state.typed.get("refresh", ""))
    # The daily line to embed needs a time zone even where the picture does not.
    return {
        name: field._replace(is_idle=False) if name == "tz" else field
        for name, field in fields.items()
        if name not in _CARRIED
    }


def _mat(state: State) -> str:
    """Choose the mat behind the preview. A see-through picture gets one on which its words can be read."""
    style = state.asked.style
    if style.look.scheme == "auto" or style.background.alpha == 255:
        return style.look.scheme
    return "dark" if contrast(style.ink, BLACK) > contrast(style.ink, WHITE) else "light"


def _steps(subject: Subject, address: str) -> dict[str, str]:
    """Link to other figures. From a day's figure, the steps lead to the days beside it."""
    state, day = subject.state, subject.target.day
    onward = state.without(*_ONE_OFF)
    addresses: dict[str, object] = {"today": "daily"}
    if day:
        for name, step in (("previous", -1), ("next", 1)):
            addresses[name] = date.fromordinal(min(max(1, day.toordinal() + step), date.max.toordinal()))
    elif not state.is_own:
        selection = state.asked.selection
        here, count = position(state.family, address, selection), len(pool(state.family, selection))
        addresses |= {"previous": (here - 2) % count + 1, "next": here % count + 1}
    links = {name: state.page(each, for_figure(state, onward, each)) for name, each in addresses.items()}
    return links | {"random": state.page("random", onward)}


def _game_address(subject: Subject) -> tuple[str, dict[str, str]]:
    """Give the game's address and options. Today's keeps the address `daily`, so that it counts towards a streak."""
    return ("daily", subject.state.without("seed")) if subject.target.kind == "daily" else subject.permanent


def _angles(subject: Subject) -> dict[str, float]:
    """Give the view that a drag on a solid starts from."""
    usual, option = plain_figure(subject.state.family, subject.target.id).viewpoint, subject.state.asked.option
    return {name: angle if option(name) is None else option(name) for name, angle in usual.items()}


def _puzzle_link(state: State, address: str) -> tuple[str, str] | None:
    if state.hides_answer:
        return phrase("Show the solution"), state.page(address, {**state.without("hints"), "view": "solution"})
    if state.family.is_puzzle:
        return phrase("Try it as a puzzle"), state.page(address, {**state.typed, "view": "silhouette"})
    return None
