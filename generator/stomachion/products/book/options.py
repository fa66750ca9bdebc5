"""The options of a book."""

from stomachion.options import lengths, values
from stomachion.options.option import Option, Situation, choice, switch
from stomachion.options.prompts import AUTOMATIC, LENGTH, Prompt
from stomachion.text.messages import phrase


def _spine_is_idle(now: Situation) -> str:
    return "" if now.option("cover") else "without cover"


OPTIONS = {
    "author": Option(
        "",
        "book",
        values.words(200),
        "The name on the title page and the cover.",
        "none",
        roles=("free",),
        control="words",
        prompt=Prompt(phrase("Author"), is_wide=True),
        sections=("words",),
    ),
    "chapters": choice(
        None,
        "book",
        ("difficulty", "group", "none"),
        "What divides the puzzles into chapters.",
        "difficulty, or else group",
        read=values.one_of(("difficulty", "group", "none"), {"level": "difficulty", "groups": "group", "off": "none"}),
        prompt=Prompt(
            phrase("Chapters"),
            empty=AUTOMATIC,
            choices={"difficulty": phrase("By difficulty"), "group": phrase("By group"), "none": phrase("No chapters")},
        ),
        sections=("pages",),
    ),
    "gutter": Option(
        None,
        "book",
        lengths.millimetres(100),
        "The margin at the binding, in mm or with a unit.",
        "grows with the pages",
        prompt=Prompt(phrase("Margin at the binding"), LENGTH, AUTOMATIC),
    ),
    "cover": switch(
        False,
        "book",
        "Make the cover in place of the pages.",
        roles=("picks",),
        prompt=Prompt(phrase("Preview the cover")),
        sections=("words",),
    ),
    "spine": Option(
        None,
        "book",
        lengths.millimetres(100),
        "The width of the cover's spine, in mm or with a unit.",
        "from the pages",
        idle_when=_spine_is_idle,
        prompt=Prompt(phrase("Width of the spine"), LENGTH, AUTOMATIC),
    ),
}
