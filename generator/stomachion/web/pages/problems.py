"""Errors: JSON for programs, a picture for an `<img>`, a page for a person on a page."""

import json
from functools import lru_cache
from http import HTTPStatus
from urllib.parse import quote

from flask import Blueprint, Response, request
from werkzeug.exceptions import HTTPException

from stomachion.errors import NotFound, OptionError, StomachionError, Unavailable
from stomachion.formats import FORMATS
from stomachion.options.table import prompt_of
from stomachion.web.pages.advice import option_at_fault, reworded
from stomachion.web.pages.rendering import page
from stomachion.web.pages.search import search
from stomachion.web.query import link
from stomachion.web.replies import EMBEDDABLE, NEVER_CACHED

routes = Blueprint("problems", __name__)

_STATUSES = {OptionError: 400, NotFound: 404, Unavailable: 501}
_MOST_CARDS = 12
_FOR_PROGRAMS = ("images", "feed", "oembed", "openapi")


@routes.app_errorhandler(StomachionError)
def _our_error(error: StomachionError) -> Response:
    return _problem(_STATUSES.get(type(error), 500), for_visitors(str(error)))


@routes.app_errorhandler(HTTPException)
def _http_error(error: HTTPException) -> Response:
    detail = "there is nothing at this address: try /square/daily.png" if error.code == 404 else error.description
    reply = _problem(error.code or 500, detail or error.name)
    reply.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return reply


def for_visitors(message: str) -> str:
    """Replace advice that only the server's owner could follow."""
    cause, _, advice = message.rpartition(": ")
    if cause and "in the config" in advice:
        return f"{cause}: leave it out, or write it another way"
    if cause and advice.startswith("install "):
        return f"{cause}, which this site lacks: ask for another format"
    return message


def _problem_page(status: int, detail: str) -> Response:
    """Say what is wrong, and offer a way on: the figures that the address may mean, or the page without the fault."""
    arguments, name = request.view_args or {}, option_at_fault(detail)
    wanted = (arguments.get("address") or arguments.get("family") or "") if status == 404 else ""
    cards = [card._replace(tick=None) for found in search(wanted).shelves for card in found.cards][:_MOST_CARDS]
    if request.blueprint == "play":
        cards = [card._replace(url=card.game) for card in cards if card.game]
    mended = ""
    if name and name in request.args:
        mended = link(quote(request.path.lstrip("/")), {**request.args.to_dict(flat=False), name: None})
    framed = request.blueprint == "embedding"
    label = prompt_of(name).label if name else ""
    context = {"said": reworded(detail), "detail": detail, "label": label, "mended": mended, "cards": cards}
    return page("problem.html", framed, status=status, **context)


def _problem(status: int, detail: str) -> Response:
    title, accept = HTTPStatus(status).phrase, request.headers.get("Accept", "").strip().lower()
    if accept.startswith("image/"):
        reply = Response(_picture(f"Stomachion: {status} {title}", detail), content_type="image/png")
    elif accept.startswith("text/html") and request.blueprint not in _FOR_PROGRAMS:
        reply = _problem_page(status, detail)
    else:
        body = {"type": "about:blank", "title": title, "status": status, "detail": detail}
        reply = Response(json.dumps(body), content_type="application/problem+json")
    reply.status_code = status
    reply.headers.update({**EMBEDDABLE, **NEVER_CACHED})
    reply.vary.add("Accept")
    return reply


@lru_cache(maxsize=32)
def _picture(heading: str, detail: str) -> bytes:
    from stomachion.products.picture.notice import draw_notice  # it needs HarfBuzz

    return FORMATS["png"].write(draw_notice(heading, detail))
