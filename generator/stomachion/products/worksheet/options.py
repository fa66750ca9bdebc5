"""The options of a worksheet."""

from stomachion.options import idle
from stomachion.options.option import choice, number, switch
from stomachion.options.prompts import AUTOMATIC, Prompt
from stomachion.text.messages import phrase

TASKS = {
    "assemble": phrase("Cut out and assemble"),
    "outline": phrase("Fill the outline"),
    "areas": phrase("Work out the areas"),
    "cards": phrase("Two-sided cards"),
}

OPTIONS = {
    "task": choice(
        "assemble",
        "worksheet",
        tuple(TASKS),
        "What the pupil is to do.",
        "assemble",
        prompt=Prompt(phrase("Task"), choices=TASKS),
        sections=("task",),
    ),
    "per_page": number(
        None,
        "worksheet",
        (1, 24),
        "Puzzles, cards or months to a page.",
        "1; 6 cards",
        idle_when=idle.in_lesson_on_area,
        also=("calendar", "book"),
        prompt=Prompt(phrase("Puzzles on a page"), empty=AUTOMATIC),
        prompt_on={"calendar": Prompt(phrase("Months on a page"), empty="1")},
        sections=("task", "pages", "days"),
    ),
    "answers": switch(
        True,
        "worksheet",
        "End with the answer key.",
        also=("calendar", "book"),
        prompt=Prompt(phrase("Answers")),
        sections=("task", "pages", "look"),
    ),
}
