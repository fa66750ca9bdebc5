"""The Atom feed (RFC 4287)."""

from datetime import date, timedelta
from urllib.parse import urlencode
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, tostring

from flask import Blueprint, Response, request

from stomachion.clock import end_of, start_of, today
from stomachion.products.table import PICTURE
from stomachion.web.pages.offers import for_every_figure, refusal
from stomachion.web.pages.snippets import answer_link, image_tag
from stomachion.web.pages.state import State
from stomachion.web.pages.subject import Subject
from stomachion.web.query import link, warn, warning_header
from stomachion.web.replies import EMBEDDABLE, until

routes = Blueprint("feed", __name__)

_FEED_DAYS = 30


@routes.get("/<family>/feed.atom")
@routes.get("/<family>/yesterday/feed.atom", defaults={"address": "yesterday"})
def feed(family: str, address: str = "daily") -> Response:
    """The feed for `yesterday` runs a day late, to give each answer after its puzzle."""
    state = State.read(family, PICTURE, request.query_string, address)
    typed = for_every_figure(state, dict(state.typed))
    if typed != state.typed:
        warn([f"depth was lowered to {typed['depth']}, so that every day's figure is within the limits"])
        state = State.read(family, PICTURE, urlencode(typed).encode(), address)
    zone, lag = state.asked.selection.tz, timedelta(days=address == "yesterday")
    this_day, latest = today(zone), Subject.of(state)
    # Feed readers prefer PNG, but a very large picture can only be SVG.
    job = PICTURE.plan(state.asked, "svg" if refusal(state, PICTURE, "png", typed, address) else "png")
    warn(job.warnings)
    root = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    add_children(root, id=_identity(state, "yesterday" if lag else None), title=latest.daily_alt)
    add_children(root, subtitle=state.family.about, updated=start_of(this_day, zone).isoformat())
    add_children(root, icon=link("favicon.ico", absolute=True))
    add_children(SubElement(root, "author"), name="Stomachion")
    this_feed = "yesterday/feed.atom" if lag else "feed.atom"
    SubElement(root, "link", rel="self", href=state.link(this_feed, state.typed, absolute=True))
    SubElement(root, "link", rel="alternate", href=state.link(address, state.typed, absolute=True))
    for published in (this_day - timedelta(days=age) for age in range(_FEED_DAYS)):
        subject, entry = Subject.at(state, published - lag), SubElement(root, "entry")
        image = subject.file_link(f".{job.format.name}", absolute=True)
        add_children(entry, id=_identity(state, f"yesterday:{published}" if lag else published), title=subject.title)
        add_children(entry, updated=start_of(published, zone).isoformat())
        answer = answer_link(state, *subject.permanent, absolute=True)
        SubElement(entry, "link", rel="alternate", href=answer or state.link(*subject.permanent, absolute=True))
        SubElement(entry, "link", rel="enclosure", type=job.format.media_type, href=image)
        SubElement(entry, "content", type="html").text = image_tag(image, subject.title)
    headers = {**EMBEDDABLE, **until(end_of(this_day, zone)), **warning_header()}
    reply = Response(tostring(root, "utf-8", xml_declaration=True), headers=headers, mimetype="application/atom+xml")
    reply.add_etag()
    reply.make_conditional(request)
    return reply


def _identity(state: State, day: date | str | None) -> str:
    """Free of host and look, so that moving or restyling a feed does not make readers see old days as new."""
    options = state.asked.selection
    parts = state.family.name, options.group, options.series, options.orientation, options.variation, day
    return uuid5(NAMESPACE_URL, "stomachion:" + ":".join(map(str, parts))).urn


def add_children(parent: Element, **children: object) -> None:
    for name, text in children.items():
        SubElement(parent, name).text = str(text)
