"""The files that the navigator offers: the figure as it is shown, or its tour."""

from stomachion.products.table import CUT, PICTURE, TOUR, product_at
from stomachion.web.pages.offers import refusal, taken_by
from stomachion.web.pages.previews import Download
from stomachion.web.pages.state import SHAPING, Query, State
from stomachion.web.pages.subject import Subject

_FIRST = ("png", "svg", "pdf")


def figure_downloads(subject: Subject) -> list[Download]:
    """Link to the figure in each format that can hold it, the usual three first. Cut files have their own form."""
    state, (address, fixed) = subject.state, subject.permanent
    stem = f"{state.family.name}-{'own' if state.is_own else subject.target.id}"
    downloads = []
    for name in dict.fromkeys([*_FIRST, *PICTURE.formats_for(state.family)]):
        product = product_at(state.family, address, name)
        options = taken_by(product, state.family, _in_millimetres(state, fixed) if product.is_physical else fixed)
        if product is not CUT and not refusal(state, product, name, options, address):
            downloads.append(Download(name, name.upper(), state.link(f"{address}.{name}", options), f"{stem}.{name}"))
    return downloads


def tour_downloads(state: State, options: Query) -> list[Download]:
    return [
        Download(name, name.upper(), state.link(f"tour.{name}", options), f"{state.family.name}-tour.{name}")
        for name in TOUR.formats
        if not refusal(state, TOUR, name, options)
    ]


def cut_form_link(subject: Subject) -> str:
    """Link to the form that cuts all of the figure's pieces. Empty if the family cannot be cut."""
    state = subject.state
    if not CUT.suits(state.family):
        return ""
    address = "own" if state.is_own else subject.target.id
    options = taken_by(CUT, state.family, state.kept(*SHAPING, "size"))
    return state.page(f"{address}/cut", _in_millimetres(state, options))


def _in_millimetres(state: State, options: Query) -> Query:
    """Leave out a size in pixels, which says nothing of how large a real thing should be."""
    size = state.asked.style.look.size
    return {name: value for name, value in options.items() if name != "size" or (size and size.unit == "mm")}
