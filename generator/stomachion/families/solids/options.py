"""The options that only solids take: where they are seen from."""

from stomachion.options import values
from stomachion.options.option import Option, switch
from stomachion.options.prompts import AUTOMATIC, Prompt
from stomachion.text.messages import phrase

OPTIONS = {
    "yaw": Option(
        None,
        "drawing",
        values.degrees(360),
        "Turn a solid about the upright, in degrees.",
        "the solid's",
        roles=("free",),
        prompt=Prompt(phrase("Angle round it"), phrase("In degrees."), AUTOMATIC),
    ),
    "pitch": Option(
        None,
        "drawing",
        values.degrees(90),
        "Look from above or below, from -90 to 90 degrees.",
        "the solid's",
        roles=("free",),
        prompt=Prompt(phrase("Angle from above"), phrase("In degrees."), AUTOMATIC),
    ),
    "steady": switch(
        False,
        "image",
        "Keep the same scale and centre from every angle.",
        prompt=Prompt(phrase("Same scale from every side")),
    ),
}
