"""Finds the options that were given but can have no effect, so that the user is told."""

from collections.abc import Collection
from datetime import datetime

from stomachion.families.family import Family
from stomachion.formats import Format
from stomachion.jobs.request import Request
from stomachion.options.idle import OWN_OVERLAYS
from stomachion.options.option import Situation, Topic
from stomachion.options.table import OPTIONS, is_about


def ignored_by(family: Family, number: int | None = None) -> frozenset[str]:
    """List what a family ignores, together with the overlays that only other families draw."""
    return family.ignores(number) | {f"overlay={each}" for each in OWN_OVERLAYS if each not in family.overlays}


def why_idle(name: str, request: Request, topics: Collection[Topic], form: Format | None) -> str:
    """Give the end of the sentence "… has no effect", or "" if the option has one."""
    option, value, family = OPTIONS[name], request.given[name], request.source
    target = None if request.address is None else request.target
    ignored = ignored_by(family, target.id if target else None)
    if name in ignored:
        return f"on {family.name} {target.id}" if target and name not in family.ignores() else f"on {family.name}"
    if values := [
        str(each) for each in (value if option.control == "choices" else [value]) if f"{name}={each}" in ignored
    ]:
        return f"as {' or '.join(values)} on {family.name} {target.id if target else ''}".strip()
    if form:
        draws_in_vain = form.shows in ("data", "mesh") and is_about(name, ("drawing", "image", "print"))
        if form.name in option.idle_in or (draws_in_vain and form.name not in option.also_in):
            return f"on {form.name}"
    if not option.idle_when:
        return ""
    kind = target.kind if target else None
    follows_clock = isinstance(request.address, datetime) or kind in ("daily", "yesterday")
    of_format = (form.name, form.shows, form.most_pixels is not None) if form else ()
    return option.idle_when(Situation(value, request.option, topics, kind, follows_clock, *of_format))
