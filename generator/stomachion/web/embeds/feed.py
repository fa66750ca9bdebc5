"""The feed of a family's daily figures."""

from datetime import date, timedelta
from urllib.parse import urlencode

from flask import Blueprint, Response, request

from stomachion.clock import end_of, start_of, today
from stomachion.products.site.atom import FEED_DAYS, Entry, Heading, choice_key, write_feed
from stomachion.products.site.tags import image_tag, linked
from stomachion.products.table import PICTURE
from stomachion.web.embeds.lines import answer_link
from stomachion.web.pages.offers import for_every_figure, refusal
from stomachion.web.pages.state import State
from stomachion.web.pages.subject import Subject
from stomachion.web.query import link, warn, warning_header
from stomachion.web.replies import EMBEDDABLE, until

routes = Blueprint("feed", __name__)

_ID_FIELDS = ("group", "series", "orientation", "variation")  # a fixed format: feed readers have stored these ids


@routes.get("/<family>/feed.atom")
@routes.get("/<family>/yesterday/feed.atom", defaults={"address": "yesterday"})
def feed(family: str, address: str = "daily") -> Response:
    """Send the last 30 days. The feed for `yesterday` runs a day late, to give each answer after its puzzle."""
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
    entries = []
    for published in (this_day - timedelta(days=age) for age in range(FEED_DAYS)):
        subject = Subject.at(state, published - lag)
        image = subject.file_link(f".{job.format.name}", absolute=True)
        page = answer_link(state, *subject.permanent, absolute=True) or state.link(*subject.permanent, absolute=True)
        key = _key(state, f"yesterday:{published}" if lag else published)
        heading = Heading(key, subject.title, start_of(published, zone), page)
        entries.append(Entry(heading, image, job.format.media_type, linked(image_tag(image, subject.title), page)))
    page = state.link(address, state.typed, absolute=True)
    heading = Heading(_key(state, "yesterday" if lag else None), latest.daily_alt, start_of(this_day, zone), page)
    own_url = state.link("yesterday/feed.atom" if lag else "feed.atom", state.typed, absolute=True)
    body = write_feed(
        heading,
        own_url,
        entries,
        subtitle=state.asked.style.say(state.family.about),
        icon=link("favicon.ico", absolute=True),
    )
    headers = {**EMBEDDABLE, **until(end_of(this_day, zone)), **warning_header()}
    reply = Response(body, headers=headers, mimetype="application/atom+xml")
    reply.add_etag()
    reply.make_conditional(request)
    return reply


def _key(state: State, day: date | str | None) -> str:
    """Make the key of an id. It has no host and no look, so moving or restyling a feed repeats no old entries."""
    choice = choice_key(state.asked.selection, always=_ID_FIELDS)
    return f"{state.family.name}:{choice}:{day}"
