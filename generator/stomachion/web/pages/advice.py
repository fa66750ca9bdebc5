"""Rewords errors and warnings for someone at a form, and turns the ways out that they name into buttons.

The library's messages are English, and name options as a URL does: "set_size=200mm does not fit on paper of
210 × 297 mm: use set_size=186mm at most, or paper=a3".
"""

import re
from contextlib import suppress
from typing import NamedTuple

from stomachion.errors import OptionError
from stomachion.families.family import Family
from stomachion.families.names import id_named
from stomachion.options.table import OPTIONS, prompt_of
from stomachion.options.values import switch
from stomachion.text.messages import capitalised, phrase, translate
from stomachion.web.pages.language import page_language

_MOST_NAMES = 4
_SETTING = re.compile(r"\b([a-z_]+)=([\w.]*\w)")

_NOT_A_COLOUR = phrase("“{name}” is not a colour. Use an English name such as tomato, or a code such as ff8800.")
_NO_SUCH_FIGURE = phrase("There is no figure called “{name}” here.")

# The first pattern that is found in a message gives its sentence. The pattern's groups fill the sentence's gaps.
_SENTENCES = {
    r"no font has the letter (?P<sign>.+?):": phrase("This site’s fonts do not have {sign}."),
    r"no (figure|letter) for (?P<sign>.+?):": phrase("There is no figure for {sign}. Use letters and digits."),
    r"spelt with ": phrase("Tangram letters have no accents, so some letters are simplified."),
    r"more than the set holds: use (?P<most>\d+)": phrase("Only {most} figures fit these choices."),
    r"^count and dates": phrase("Give either a number of figures or dates, not both."),
    r"ask for (?P<most>\d+) of these figures": phrase("With these choices, one file holds up to {most} figures."),
    r"does not fit on paper of": phrase("At that size the outlines are too large for the paper."),
    r"leaves? no room on paper": phrase("The margins leave no room on this paper."),
    r"not fit on a bed": phrase("At that size a part is too large for the bed."),
    r"not fit|would be too small": phrase(
        "That does not fit on the paper. Choose larger paper, or put less on a page."
    ),
    r"too much to draw|pieces: the limit is": phrase(
        "That is more than this site can draw at once. Choose fewer figures or labels, or less depth."
    ),
    r"is too large for \w+ \(the limit|pictures of this size are": phrase(
        "That has too many pixels. Make it smaller, or take SVG or PDF."
    ),
    r"task=areas needs": phrase("Areas need pieces whose corners lie on a square grid. Choose another task."),
    r"(is more than|days, and the limit is) (?P<most>\d+) ": phrase("This site takes up to {most} figures at a time."),
    r"holds nothing|no figure is left|leaves no figure": phrase("No figure fits all of these choices."),
    r"^\w+: (?P<name>.+?) is not an id": _NO_SUCH_FIGURE,
    r"has no address (?P<name>.+?):": _NO_SUCH_FIGURE,
    r"(has no id .*: use|is out of range: .* has) 1 to (?P<most>\d+)": phrase("The numbers go from 1 to {most}."),
    r"^(\w+: )?(?P<name>.+?) is not in ": phrase("“{name}” is not in the chosen group or difficulty."),
    r"characters: use at most (?P<most>\d+)": phrase("Use at most {most} characters."),
    r": use (?P<least>-?[\d.]+[a-z]*) to (?P<most>[\d.]+[a-z]*)": phrase("Use a value from {least} to {most}."),
    r"has '(?P<name>.+)', which is not a colour": _NOT_A_COLOUR,
    r"=(?P<name>.+) is not a colour": _NOT_A_COLOUR,
    r"^(paper|bed)=.* (is not|has no unit)": phrase("Give a width and a height with a unit, such as 50x70cm."),
    r"(?P<some>\d+) of the (?P<total>\d+) puzzles would look": phrase(
        "Puzzles that look just like an earlier one: {some} of {total}."
    ),
    r"every day has the same silhouette": phrase("Every day has the same outline. Hints make the puzzles differ."),
    r"would leave nothing to do": phrase("That many hints would leave nothing to do, so one piece is kept back."),
    r"^line_color is black": phrase("The cuts are black, as the engraving is. Your cutter may not tell them apart."),
    r"than KDP accepts|not what KDP expects": phrase("“{label}” is not what Amazon’s KDP accepts."),
    r"KDP binds at most (?P<most>\d+)": phrase("Amazon’s KDP binds at most {most} pages. Put more puzzles on a page."),
    r"^chapters=\w+ does not apply": phrase("These puzzles cannot be sorted into such chapters."),
    r"puzzles need 2 to|needs pieces": phrase("Some of these figures do not make a puzzle. Choose others."),
    r"very small to cut out": phrase("The pieces would be very small to cut out."),
    r"to find one scale": phrase("The pages have different scales. Give the size of your set to make them agree."),
    r"has no effect": phrase("“{label}” changes nothing here."),
    r"^\w+=(?P<value>.+?) (is not|is neither|is ambiguous|is empty|has a date|ends before|mixes)": phrase(
        "“{value}” is not understood."
    ),
    r"is reversed: write (?P<name>\S+)": phrase("Did you mean {name}?"),
    r"there is no date|the date .* is ambiguous": phrase("Write a date as year, month and day: 2027-03-14."),
    r"too many large pictures": phrase("The site is busy. Try again in a moment."),
    r"there is no family|nothing at this address|makes no sense for|has no page": phrase("There is no such page."),
}


class WayOut(NamedTuple):
    option: str
    label: str
    value: str


def reworded(message: str, form: str = "") -> str:
    """Reword a message in the page's language. One that has no sentence here stays English, with the form's labels."""
    lang = page_language()
    for pattern, sentence in _SENTENCES.items():
        if found := re.search(pattern, message):
            label = prompt_of(name, form).label if (name := option_at_fault(message)) else ""
            said = translate(phrase(sentence.message, label=label, **found.groupdict()), lang)
            meant = re.search(r"did you mean ([^?]+)\?", message)
            return f"{said} {translate(phrase('Did you mean {name}?', name=meant[1]), lang)}" if meant else said
    labelled = _SETTING.sub(lambda found: _describe(*found.groups()) if found[1] in OPTIONS else found[0], message)
    return capitalised(labelled).rstrip(".") + "."


def ways_out(message: str | OptionError, family: Family, form: str = "") -> list[WayOut]:
    """List the settings that each mend an error, or else those that a message advises after its colon."""
    settings = getattr(message, "ways_out", None) or dict(_SETTING.findall(str(message).partition(": ")[2]))
    if fewer := re.search(r"ask for (\d+) of these figures", str(message)):
        settings = {**settings, "count": fewer[1]}
    return [
        WayOut(name, _describe(name, _names(family, value) if name == "without" else value, form), value)
        for name, value in settings.items()
        if name in OPTIONS
    ]


def _names(family: Family, listed: str) -> str:
    """Put a list of figures' addresses into the page's language."""
    labels = [family.labels.get(id_named(family, name) or 0, name) for name in listed.split(",")]
    return ", ".join(translate(label, page_language()) for label in labels[:_MOST_NAMES]) + "…" * (
        len(labels) > _MOST_NAMES
    )


def option_at_fault(message: str) -> str | None:
    """Find the option that a message begins with."""
    name = re.split(r"\W", message)[0]
    return name if name in OPTIONS else None


def _describe(name: str, value: str, form: str = "") -> str:
    words = prompt_of(name, form)
    if OPTIONS[name].control == "switch":
        with suppress(ValueError):  # a message may quote anything that was typed
            value = phrase("Yes") if switch(value) else phrase("No")
    shown = words.choices.get(value) or re.sub(r"(?<=\d)(?=mm$|cm$)", " ", value)
    return translate(phrase("{label}: {value}", label=words.label, value=shown), page_language())
