"""The form for a laser cutter's or a 3D printer's file."""

from typing import Any
from urllib.parse import quote

from flask import Blueprint, Response, request

from stomachion.drawing.poses import room_for
from stomachion.errors import OptionError, shown
from stomachion.jobs.job import Job
from stomachion.jobs.request import Request
from stomachion.options.parsing import read_value
from stomachion.options.prompts import Prompt
from stomachion.options.table import options_in_section
from stomachion.options.values import listed, plain
from stomachion.products.cut.layout import CutOptions, Cutting
from stomachion.products.table import CUT
from stomachion.text.messages import phrase
from stomachion.web.pages.controls import Choice, Field, Layout, fields_of, sections_of
from stomachion.web.pages.previews import Download, notices_of, preview_of
from stomachion.web.pages.rendering import page
from stomachion.web.pages.state import FINDING, SHAPING, Query, State
from stomachion.web.query import warn
from stomachion.web.service import service

routes = Blueprint("cutting", __name__)

_LAYOUT: Layout = {"set": phrase("The set"), "machine": phrase("Your machine"), "engraving": phrase("Engraving")}
_OF_MACHINE = options_in_section("machine")
_FILES = {
    "svg": phrase("SVG, for most laser cutters"),
    "dxf": phrase("DXF, for CAD and CNC"),
    "stl": phrase("STL, for 3D printers"),
}


@routes.get("/<family>/<address>/cut")
def cut_form(family: str, address: str) -> Response:
    state = State.of_page(family, CUT, address, besides=["format", "page"])
    kind = file_kind(list(CUT.formats_for(state.family)))
    sheet = read_value("page", request.args.get("page") or 1)
    target = state.asked.target
    # A day or a draw is pinned to its figure, so that the preview and the file agree.
    at, options = ("own", dict(state.typed)) if state.is_own else (str(target.id), state.without(*FINDING))
    path, here = f"{quote(at)}/cut", {**options, **({"format": kind} if kind != "svg" else {})}
    asked = CUT.read(state.family, options.items(), state.asked.config, at)
    is_flat = CUT.formats[kind].shows != "mesh"
    made: dict[str, Any]
    try:
        true_size = _true_size(asked)
        # A cutter's hairlines are too thin to see on a screen, and a printer's bed is not packed as a cutter's is.
        bold = {**options, "line_width": f"{max(true_size) / 220:.2f}mm"}
        bold = bold if is_flat else {name: value for name, value in bold.items() if name not in _OF_MACHINE}
        with service().turn_to_plan(CUT, asked):
            job = CUT.plan(asked, kind)
            drawn = CUT.plan(CUT.read(state.family, bold.items(), asked.config, at), "svg")
        preview = preview_of(state, drawn, f"{path}.svg", bold, sheet)
    except OptionError as error:
        made = {"problems": notices_of([error], state, "cut", path, here)}
    else:
        warn(job.warnings)
        made = {
            "preview": preview,
            "true_size": true_size,
            "downloads": _downloads(state, job, path, options),
            "notes": notices_of(job.warnings, state, "cut", path, here),
            "turn": {step: state.page(path, {**here, "page": preview.page + step}) for step in (-1, 1)},
        }
    fields = {"format": format_field(kind, list(CUT.formats_for(state.family)), _FILES)} | {
        name: field for name, field in fields_of(state, "cut", at, CUT.formats[kind]).items() if name not in FINDING
    }
    return page(
        "cut.html",
        task="make",
        family=state.family,
        state=state,
        figure=state.asked.figures([target.id]).sample(0),
        figure_page=state.page(at, state.kept(*SHAPING)),
        thumbnail=state.thumbnail(at),
        is_flat=is_flat,
        action=state.link(path, {}),
        hidden=state.kept("layout") | ({"page": str(sheet)} if sheet > 1 else {}),
        sections=sections_of(fields, _LAYOUT),
        **made,
    )


def _downloads(state: State, job: Job, path: str, options: Query) -> list[Download]:
    """Offer the file, or one for each time that the bed is filled if the format holds only one."""
    kind = job.format.name
    stem, label = f"{state.family.name}-{path.replace('/', '-')}", phrase("Download {format}", format=kind.upper())
    if not job.for_page:
        return [Download("file", label, state.link(f"{path}.{kind}", options), f"{stem}.{kind}")]
    return [
        Download(
            f"file-{page}",
            phrase("{format} {page} of {pages}", format=kind.upper(), page=page, pages=job.pages),
            state.link(f"{path}.{kind}", {**options, "page": page}),
            f"{stem}-{page}.{kind}",
        )
        for page in range(1, job.pages + 1)
    ]


def _true_size(asked: Request) -> tuple[float, float]:
    """Measure the assembled figure's width and height in millimetres."""
    asked = asked.on_paper()
    cutting = Cutting.of(asked.figures([asked.target.id]).sample(0), asked.style.look, asked.model(CutOptions))
    room = room_for(cutting.figure, "solution")
    return round(room.width * cutting.scale, 1), round(room.height * cutting.scale, 1)


def file_kind(names: list[str]) -> str:
    """Read the format that a form's `format` field names. The first is the usual one."""
    kind = plain(request.args.get("format", "")) or names[0]
    if kind not in names:
        raise OptionError(f"format={shown(kind)} is not known: use {listed(names)}")
    return kind


def format_field(kind: str, names: list[str], labels: dict[str, Any]) -> Field:
    choices = [Choice(name, labels.get(name, name.upper())) for name in names]
    return Field(
        "format", "choice", Prompt(phrase("Kind of file")), kind, names[0], choices, sections=("machine", "files")
    )
