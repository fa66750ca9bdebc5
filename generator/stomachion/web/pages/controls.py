"""Turns options into a form's fields, and sorts the fields into sections."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from babel.dates import format_date, get_day_names

from stomachion.formats import Format
from stomachion.jobs.idle_options import ignored_by, why_idle
from stomachion.options.models import Detail, fill
from stomachion.options.option import Option
from stomachion.options.prompts import Prompt, Section
from stomachion.options.table import prompt_of
from stomachion.options.values import plain
from stomachion.text.messages import capitalised, phrase, translate
from stomachion.web.pages.language import browser_language, native_name, page_language
from stomachion.web.pages.offers import offered_options
from stomachion.web.pages.state import State

Layout = Mapping[Section, str]  # a form's sections in order, with their headings

FINE_DETAILS = phrase("Fine details")

_MOST_MARKS = 1000  # of a figure that is drawn once in every palette


class Choice(NamedTuple):
    value: str
    label: str
    image: str = ""


class Field(NamedTuple):
    name: str
    kind: str  # the option's control, or "pictures", or "list" for a list that also takes typed text
    words: Prompt
    value: str
    usual: str = ""  # the value that a link need not spell out
    choices: Sequence[Choice] = ()  # for a text field, suggestions
    span: tuple[int, int] | None = None
    color: str = ""  # where a colour picker starts
    note: str = ""
    is_idle: bool = False  # it would change nothing, so it is not shown
    sections: Sequence[Section] = ()


class Part(NamedTuple):
    heading: str
    fields: list[Field]


def fields_of(state: State, form: str, sample: object, file: Format | None = None) -> dict[str, Field]:
    """Make a field for each option that the page's product takes. Palettes are shown on the figure at `sample`.

    With `file`, the fields that make no difference to that format are hidden.
    """
    fields = {
        name: _field(state, name, option, prompt_of(name, form))._replace(sections=option.sections)
        for name, option in offered_options(state.product, state.family).items()
        if option.prompt
    }
    for name in fields.keys() - state.asked.given.keys():
        # One that someone has filled in stays in sight, and gets a note.
        if name != "lang" and why_idle(
            name, replace(state.asked, given={name: state.asked.option(name)}), state.product.topics, file
        ):
            fields[name] = fields[name]._replace(is_idle=True)
    if "palette" in fields:
        note = (
            phrase("Your own colours are in use. Picking a palette replaces them.") if "colors" in state.typed else ""
        )
        if (
            isinstance(sample, int)
            and state.family.picture_marks(sample, fill(Detail, state.family.defaults), "solution") > _MOST_MARKS
        ):
            sample = state.family.emblem.get("address", 1)
        usual = state.usual("palette") if state.family.piece_set and state.family.piece_set.colors else None  # its own
        palettes, names = state.asked.config.palettes.items(), fields["palette"].words.choices
        swatches = [
            Choice(key, names.get(key, each.name), state.thumbnail(sample, palette=None if key == usual else key))
            for key, each in palettes
        ]
        fields["palette"] = fields["palette"]._replace(kind="pictures", choices=swatches, note=note)
    return fields


def sections_of(fields: Mapping[str, Field], layout: Layout) -> list[Part]:
    """Sort fields into a form's sections, with those of pictures first. The rest come last, as fine details."""
    parts, rest = {section: Part(heading, []) for section, heading in layout.items()}, Part(FINE_DETAILS, [])
    for field in sorted(fields.values(), key=lambda field: field.kind != "pictures"):
        next((parts[section] for section in field.sections if section in parts), rest).fields.append(field)
    rest.fields.sort(key=lambda field: field.words.is_wide)
    return [part for part in (*parts.values(), rest) if part.fields]


def _field(state: State, name: str, option: Option, words: Prompt) -> Field:
    current, typed = state.asked.option(name), state.typed.get(name, "")
    if name == "group":
        # A group would change what the numbers of a list mean, as they count within it.
        groups, is_listed = _groups(state), "ids" in state.typed and not typed
        return Field(
            name,
            "choice",
            words,
            _as_text(current),
            "",
            [Choice("", words.empty), *groups],
            is_idle=not groups or is_listed,
        )
    if option.control in ("choice", "switch", "palette"):
        usual = browser_language() if name == "lang" else _as_text(state.usual(name))
        choices = _choices(state, name, option, words)
        return Field(name, option.control, words, _as_text(current), usual, choices, is_idle=len(choices) == 1)
    if option.control == "choices":
        return Field(name, "choices", words, ",".join(current), "", _choices(state, name, option, words))
    if words.choices:
        return _list_field(state, name, option, words)
    if not typed and option.control == "number" and current:  # the family or the config has a default
        words = words._replace(empty=str(current))
    suggestions = option.choices
    if name == "font":
        config = state.asked.config
        suggestions = (*config.named_fonts, *(path.stem for path in config.fonts))
    color = (current.hex if current else "#ffffff") if option.control == "color" else ""
    return Field(
        name, option.control, words, typed, "", [Choice(each, each) for each in suggestions], option.span, color
    )


def _choices(state: State, name: str, option: Option, words: Prompt) -> list[Choice]:
    if option.control == "switch":
        return [Choice("1", phrase("Yes")), Choice("0", phrase("No"))]
    labels = {code: native_name(code) for code in option.choices} if name == "lang" else words.choices
    if name == "week_start":
        days = get_day_names(locale=page_language(), context="stand-alone")
        labels = {day: days[number].capitalize() for number, day in enumerate(option.choices)}
    ordered = sorted(option.choices, key=lambda value: [*labels, value].index(value))
    empty = [Choice("", words.empty)] if option.value is None else []
    idle = ignored_by(state.family) - {f"{name}={each}" for each in state.typed.get(name, "").split(",")}
    return empty + [Choice(value, labels.get(value, value)) for value in ordered if f"{name}={value}" not in idle]


def _list_field(state: State, name: str, option: Option, words: Prompt) -> Field:
    """Make a list of usual values, such as papers, beside which any other can be typed."""
    current, typed = state.asked.option(name), state.typed.get(name, "")
    choices = [Choice(*each) for each in words.choices.items()]
    if typed:
        return Field(
            name,
            "list",
            words,
            plain(typed) if plain(typed) in words.choices else typed,
            "",
            _with_empty(choices, words),
        )
    usual = next((each.value for each in choices if option.read(each.value) == current), "")
    if current and not usual:  # the config names a size that is not in the list
        usual = "{:g}x{:g}mm".format(*current)
    return Field(name, "list", words, usual, usual, _with_empty(choices, words))


def period_list(field: Field, day: date) -> Field:
    """Turn a field for dates into a list of this year, the next, and the twelve months from `day` on."""
    months = [date(day.year + (day.month + step - 1) // 12, (day.month + step - 1) % 12 + 1, 1) for step in range(12)]
    choices = [Choice(str(year), str(year)) for year in (day.year, day.year + 1)]
    choices += [Choice(f"{each:%Y-%m}", as_label(format_date(each, "LLLL y", page_language()))) for each in months]
    return field._replace(kind="list", choices=_with_empty(choices, field.words))


def _with_empty(choices: list[Choice], words: Prompt) -> list[Choice]:
    return [Choice("", words.empty), *choices] if words.empty else choices


def _groups(state: State) -> list[Choice]:
    """List a family's groups. If names repeat, as the many hexagons' do, each has its number too."""
    groups = [each for each in state.family.groups if each.ids]
    names = [as_label(each.name) for each in groups]
    repeat = len(set(names)) < len(names)
    return [
        Choice(str(group.number), f"{group.number}: {name}" if repeat else name)
        for group, name in zip(groups, names, strict=True)
    ]


def as_label(text: str) -> str:
    """Translate a phrase for the page, and give it a capital first letter."""
    return capitalised(translate(text, page_language()))


def _as_text(value: object) -> str:
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)
