"""The options that only squares take. Each replaces a part of the id."""

from stomachion.options.option import number
from stomachion.options.prompts import Prompt
from stomachion.text.messages import phrase

OPTIONS = {
    "series": number(
        None,
        "figure",
        (0, 63),
        "Replace this part of a square's id.",
        "the id's",
        roles=("locates",),
        prompt=Prompt(phrase("Series"), phrase("Orientation and variation as one number.")),
    ),
    "orientation": number(
        None,
        "figure",
        (0, 7),
        "0 to 3 turn a square clockwise; 4 to 7 then mirror it.",
        "the id's",
        roles=("locates",),
        prompt=Prompt(phrase("Orientation"), phrase("0 to 3 turn the square; 4 to 7 also mirror it.")),
    ),
    "variation": number(
        None,
        "figure",
        (0, 7),
        "Exchange twins: 1 large + 2 medium + 4 small.",
        "the id's",
        roles=("locates",),
        prompt=Prompt(phrase("Variation"), phrase("Swaps pieces that have the same shape.")),
    ),
}
