"""The options of a poster."""

from stomachion.options import lengths, values
from stomachion.options.option import Option, Situation, number, switch
from stomachion.options.prompts import AUTOMATIC, LENGTH, Prompt
from stomachion.text.messages import phrase


def _captions_are_idle(now: Situation) -> str:
    return "while overlay asks for the id" if not now.value and "id" in now.option("overlay") else ""


OPTIONS = {
    "columns": number(
        None,
        "poster",
        (1, 300),
        "Figures across.",
        "balanced",
        prompt=Prompt(phrase("Figures across"), empty=AUTOMATIC),
        sections=("paper",),
        hidden_on=("banner",),
    ),
    "rows": number(
        None,
        "poster",
        (1, 300),
        "Figures down.",
        "balanced",
        prompt=Prompt(phrase("Figures down"), empty=AUTOMATIC),
        sections=("paper",),
        hidden_on=("banner",),
    ),
    "gap": Option(
        None,
        "poster",
        lengths.millimetres(200),
        "The space between figures, in mm or with a unit.",
        "scales with figures",
        prompt=Prompt(phrase("Space between figures"), LENGTH, AUTOMATIC),
        hidden_on=("banner",),
    ),
    "captions": switch(
        True,
        "poster",
        "Write each figure's id, name or date beneath it.",
        idle_when=_captions_are_idle,
        prompt=Prompt(phrase("Names or numbers beneath")),
        sections=("look",),
        hidden_on=("banner",),
    ),
    "words": Option(
        "",
        "poster",
        values.words(200),
        "Text to spell in figures, as a banner.",
        "none",
        by_family=True,
        roles=("picks",),
        prompt=Prompt(
            phrase("Your words"), phrase("Letters and digits. Long text goes on to a new line."), is_wide=True
        ),
        sections=("banner",),
        hidden_on=("poster",),
    ),
    "bleed": Option(
        0,
        "poster",
        lengths.millimetres(25),
        "How far the background runs past the trim, in mm or with a unit.",
        "0",
        also=("calendar", "worksheet", "book"),
        prompt=Prompt(phrase("Bleed"), phrase("Print shops often ask for 3 mm."), "0"),
    ),
    "crop_marks": switch(
        False, "poster", "Mark where to trim.", also=("calendar", "worksheet"), prompt=Prompt(phrase("Crop marks"))
    ),
}
