"""The options of a calendar."""

from stomachion.options import values
from stomachion.options.option import choice
from stomachion.options.prompts import Prompt
from stomachion.text.messages import phrase

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

OPTIONS = {
    "week_start": choice(
        "monday",
        "calendar",
        WEEKDAYS,
        "The first day of the week.",
        "monday",
        read=values.one_of(WEEKDAYS, {day[:end]: day for day in WEEKDAYS for end in (2, 3, 4, 5)}),
        prompt=Prompt(phrase("Weeks start on")),
        sections=("days",),
    ),
}
