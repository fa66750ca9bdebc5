"""The page of the figures that someone has ticked: put them in order, then make something of them."""

from typing import Any

from flask import Blueprint, redirect, request
from werkzeug.wrappers import Response

from stomachion.errors import OptionError
from stomachion.options.table import options_in_section
from stomachion.products.export.archive import plan_zip
from stomachion.products.table import EXPORT, POSTER
from stomachion.products.worksheet.options import TASKS
from stomachion.text.messages import phrase
from stomachion.web.pages.choosing import spans, strip_of
from stomachion.web.pages.controls import fields_of, sections_of
from stomachion.web.pages.cutting import file_kind, format_field
from stomachion.web.pages.forms import CHOOSING, listing
from stomachion.web.pages.layouts import forms_for
from stomachion.web.pages.offers import taken_by
from stomachion.web.pages.previews import Download, notices_of
from stomachion.web.pages.rendering import page
from stomachion.web.pages.state import State

routes = Blueprint("chosen", __name__)

_MOST_SHOWN = 120
_FILES = ["png", "svg", "pdf", "jpg", "webp"]
_OF_FILES = options_in_section("files")


@routes.get("/<family>/chosen")
def chosen(family: str) -> Response:
    state = State.of_page(family, POSTER, besides=["format", "pick"])
    kind = file_kind(_FILES)
    here = {**state.typed, **({"format": kind} if kind != _FILES[0] else {})}
    if picked := request.args.getlist("pick"):  # a gallery's boxes, sent without a script
        return redirect(state.page("chosen", {**here, "ids": ",".join(picked)}))
    if not state.kept(*CHOOSING):
        return page("chosen.html", family=state.family, state=state, pick=state.page("", {}))
    figures = state.asked.chosen_figures(state.asked.config.limits.figures)
    if action := request.args.get("arrange"):
        return redirect(state.page("chosen", listing(here, figures, action)))
    of_picture = fields_of(state, "picture", figures.ids[0])
    fields = {"format": format_field(kind, _FILES, {})} | {
        key: of_picture[key] for key in _OF_FILES if key in of_picture
    }
    files = taken_by(EXPORT, state.family, state.typed)
    archive = Download(
        "zip", phrase("Download ZIP"), state.link("export.zip", {**files, "format": kind}), f"{state.family.name}.zip"
    )
    try:
        plan_zip(state.family, kind, files.items(), state.asked.config)
        made: dict[str, Any] = {"downloads": [archive]}
    except OptionError as error:
        made = {"notes": notices_of([error], state, "picture", "chosen", here)}
    listed = {"ids": spans(figures.ids)} | state.kept("palette")
    return page(
        "chosen.html",
        family=state.family,
        state=state,
        action=state.link("chosen", {}),
        hidden=state.without(*_OF_FILES),
        strip=strip_of(state, figures, _MOST_SHOWN),
        pick=state.page("", {}),
        things=_things(state),
        sections=sections_of(fields, {"files": phrase("Or take them as files")}),
        games=state.is_playable and state.game_page("", listed),
        daily=state.page("daily", listed),
        **made,
    )


def _things(state: State) -> list[tuple[str, str, str, str]]:
    """List what can be made of the figures: a key, a name, a link to its form and a picture of an example."""
    options, things = state.without("size"), []
    for form in forms_for(state.family):
        if not form.lists_figures:
            continue
        variants: dict[str, tuple[str, dict[str, str]]] = {form.name: (form.tab, {})}
        if "task" in form.product.options():
            variants = {form.name: (phrase("Worksheets"), {}), "cards": (TASKS["cards"], {"task": "cards"})}
        for key, (name, more) in variants.items():
            first = taken_by(form.product, state.family, {**options, **more, "page": "1"})
            things.append((key, name, state.page(form.name, options | more), state.link(f"{form.name}.svg", first)))
    return things
