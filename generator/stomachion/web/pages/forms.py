"""The form for each thing on paper, such as a poster, with its preview and its downloads."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from flask import Blueprint, redirect, request
from werkzeug.wrappers import Response as BaseResponse

from stomachion.clock import today
from stomachion.drawing.style import DEFAULT_DPI
from stomachion.errors import NotFound, OptionError
from stomachion.jobs.figure_set import FigureSet
from stomachion.jobs.request import Request
from stomachion.options.parsing import name_of, read_value
from stomachion.options.table import options_in_section, options_with
from stomachion.text.messages import phrase
from stomachion.web.pages.advice import ways_out
from stomachion.web.pages.choosing import arranged, spans, strip_of
from stomachion.web.pages.controls import Field, fields_of, period_list, sections_of
from stomachion.web.pages.language import page_link
from stomachion.web.pages.layouts import FORMS, Form, forms_for
from stomachion.web.pages.offers import refusal
from stomachion.web.pages.previews import Download, Preview, notices_of, preview_of
from stomachion.web.pages.rendering import page
from stomachion.web.pages.shelves import puzzle_families
from stomachion.web.pages.state import FILTERS, LOCATING, SETS, Query, State
from stomachion.web.query import pairs_in, warn
from stomachion.web.service import served_family, service

routes = Blueprint("forms", __name__)

CHOOSING = options_in_section("figures")
_MOST_SHOWN = 60


def show_form(family: str, form: Form) -> BaseResponse:
    """Draw a form. Options that belong to another form travel along unseen, so that a change of tab loses nothing."""
    source = served_family(family)
    if not form.suits(source):
        raise NotFound(f"a {form.name} makes no sense for {source.name}")
    taken = set(form.option_names(source)) - {"page"}
    others = {key: value for key, value in pairs_in(request.query_string) if name_of(key) not in (None, *taken)}
    state = State.of_page(family, form.product, besides=others)
    others = {name_of(key) or key: value for key, value in others.items() if value.strip()}
    sheet = read_value("page", others.pop("page", 1))
    with service().turn_to_plan(form.product, state.asked):
        return _form_page(form, state, others, sheet)


for _form in FORMS.values():
    routes.add_url_rule(f"/<family>/{_form.name}", _form.name, show_form, defaults={"form": _form})


def _form_page(form: Form, state: State, others: Query, sheet: int) -> BaseResponse:
    family, product, here = state.family, form.product, {**others, **state.typed}
    here |= {"page": str(sheet)} if sheet > 1 else {}
    options = {**form.sample, **state.typed}
    asked = product.read(family, options.items(), state.asked.config)
    # A mistake in the list of figures belongs to its field. Any later one leaves the form standing, with its ways out.
    figures = _chosen(form, asked)
    made: dict[str, Any]
    try:
        job = product.plan(asked, "svg", handled=asked.given)  # what is idle in the preview may serve the PDF
        preview = preview_of(state, job, f"{product.name}.svg", options, sheet)
    except OptionError as error:
        made = {"problems": notices_of([error], state, form.name, form.name, here)}
        figures = figures if state.kept(*CHOOSING) else None  # the product never said which it would take
    else:
        warn(warnings := [*job.warnings, *product.idle_options(asked, handled=["spine"])])
        downloads, refusals = _downloads(form, replace(state, typed=options), preview)
        made = {
            "preview": preview,
            "downloads": downloads,
            "notes": notices_of([*refusals, *warnings], state, form.name, form.name, here),
            "turn": {step: state.page(form.name, {**here, "page": preview.page + step}) for step in (-1, 1)},
        }
        if form.lists_figures:  # the product may choose fewer, or put them in another order
            figures = getattr(job.spec[0], "figures", figures)  # type: ignore[index]
    if figures and (action := request.args.get("arrange")):
        return redirect(state.page(form.name, listing(here, figures, action)))
    return page(
        "sheet.html",
        task="print",
        family=family,
        state=state,
        form=form,
        action=state.link(form.name, {}),
        hidden={name: here[name] for name in here if name not in state.typed or name == "layout"},
        tabs=[(each, state.page(each.name, {**here, "page": None})) for each in _tabs(state)],
        kinds=_kinds(form, state, here),
        strip=figures and not state.is_own and strip_of(state, figures, _MOST_SHOWN),
        sets=_named_sets(form, state, here),
        pick=state.page("", state.kept(*FILTERS, "palette")),
        reshuffle="count" in state.typed and state.page(form.name, {**here, "seed": _next_seed(state)}),
        sections=sections_of(_fields(form, state, figures), form.layout),
        card=state.link("1.png", {"size": "1200x630"}, absolute=True),
        **made,
    )


def _chosen(form: Form, asked: Request) -> FigureSet | None:
    """Choose the figures that a form shows. A calendar has none of its own unless its days draw on a set."""
    if form.lists_figures:
        return asked.chosen_figures(asked.config.limits.figures)
    if asked.given.keys() & SETS:
        return asked.with_values(dates=None).chosen_figures(2 * asked.source.count)
    return None


def listing(options: Mapping[str, str], figures: FigureSet, action: str) -> Query:
    """Change the options to move or remove a figure. From then on a plain list of ids chooses the figures."""
    rest = {name: value for name, value in options.items() if name not in ("count", *LOCATING)}
    ids = spans(arranged(figures.ids, action))
    return {**rest, "ids": ids} if ids else rest


def form_links(state: State, number: int | None = None) -> list[tuple[Form, str]]:
    """Link from a figure or a gallery to each form that suits it, in the page's look."""
    look = state.without(*options_with("screen"), "seed", "tz")
    if state.hides_answer:
        look |= {"view": "silhouette", "answers": "0"}
    links = []
    for form in _tabs(state):
        options = look
        # A worksheet is for the figure at hand, and so is a poster of one that is cut very fine.
        if number and form.lists_figures and ("task" in form.product.options() or "depth" in look):
            options = {name: value for name, value in look.items() if name not in LOCATING} | {"ids": str(number)}
        taken = (*form.option_names(state.family), "lang")
        links.append((form, state.page(form.name, {name: options[name] for name in options if name in taken})))
    return links


def _tabs(state: State) -> list[Form]:
    forms = forms_for(state.family)
    return [form for form in forms if not state.is_own or "layout" in form.option_names(state.family)]


def _kinds(form: Form, state: State, here: Query) -> list[tuple[str, str, bool]]:
    """Link to the same form for each kind of puzzle, with all that was typed but the choice of figures."""
    if state.is_own:
        return []
    rest = {name: value for name, value in here.items() if name not in (*SETS, "page")}
    families = [each for each in dict.fromkeys([*puzzle_families(), state.family]) if form.suits(each)]
    return [(each.title, page_link(f"{each.name}/{form.name}", rest), each is state.family) for each in families]


def _named_sets(form: Form, state: State, here: Query) -> list[tuple[str, str, bool]]:
    """Link to the form for each set that the family has words for, such as the farm or the 24 core squares."""
    rest = {name: value for name, value in here.items() if name not in (*SETS, "count", "page")}
    return [
        (about, state.page(form.name, {**rest, "ids": name}), here.get("ids") == name)
        for name in state.family.sets
        if (about := state.family.themes.get(name) or state.family.about_set(name))
    ]


def _fields(form: Form, state: State, figures: FigureSet | None) -> dict[str, Field]:
    family = state.family
    sample = "own" if state.is_own else figures.ids[0] if figures else family.sets[family.showcase][0]
    taken = set(form.option_names(family)) - set(CHOOSING if state.is_own else ())
    fields = {name: field for name, field in fields_of(state, form.name, sample).items() if name in taken}
    for name, value in form.sample.items():
        fields[name] = fields[name]._replace(words=fields[name].words._replace(empty=value))
    if figures and "count" in fields:
        fields["count"] = fields["count"]._replace(words=fields["count"].words._replace(empty=str(len(figures))))
    if "dates" in fields and not form.lists_figures:
        fields["dates"] = period_list(fields["dates"], today(state.asked.selection.tz))
    if "task" in fields:
        fields["task"] = _task_pictures(state, fields["task"])
    return fields


def _task_pictures(state: State, field: Field) -> Field:
    """Show each task by its first sheet. One that the family cannot do is left out."""
    choices = []
    for choice in field.choices:
        options = {"task": choice.value, "page": "1", **state.kept("lang")}
        if choice.value == field.value or not refusal(state, state.product, "svg", options):
            choices.append(choice._replace(image=state.link(f"{state.product.name}.svg", options)))
    return field._replace(kind="pictures", choices=choices)


def _next_seed(state: State) -> int:
    seed = state.typed.get("seed", "")
    return int(seed) + 1 if seed.isascii() and seed.isdigit() else 1


def _downloads(form: Form, state: State, preview: Preview) -> tuple[list[Download], list[str]]:
    """List the files on offer, and the reason why any PDF is not."""
    product, stem = state.product, f"{state.family.name}-{form.name}"
    one = {**state.typed, "page": str(preview.page)} if preview.pages > 1 else dict(state.typed)
    dpi = str(state.asked.option("dpi") or DEFAULT_DPI)
    too_fine = refusal(state, product, "png", {**one, "dpi": dpi})
    dpi = next((way.value for way in ways_out(too_fine, state.family) if way.option == "dpi"), dpi)
    files = [
        ("pdf", phrase("Download PDF"), dict(state.typed)),
        ("svg", phrase("This sheet as SVG") if preview.pages > 1 else "SVG", one),
        ("png", phrase("PNG, {dpi} dpi", dpi=dpi), {**one, "dpi": dpi}),
    ]
    if "cover" in product.options():  # a service takes two PDFs, whichever of them the preview shows
        files = [
            ("pdf", phrase("Download the pages"), state.without("cover", "spine")),
            ("cover.pdf", phrase("Download the cover"), {**state.typed, "cover": "1"}),
        ]
    downloads, refusals = [], []
    for ending, label, options in files:
        key, name = ending.partition(".")[0], ending.rpartition(".")[2]
        if reason := refusal(state, product, name, options):
            refusals += [reason] if name == "pdf" else []
        else:
            downloads.append(Download(key, label, state.link(f"{product.name}.{name}", options), f"{stem}.{ending}"))
    return downloads, refusals
