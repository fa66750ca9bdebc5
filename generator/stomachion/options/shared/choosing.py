"""The options that choose figures."""

from datetime import UTC, tzinfo

from stomachion.options import dates, idle, values
from stomachion.options.option import Option, choice, number
from stomachion.options.prompts import AUTOMATIC, Prompt
from stomachion.text.messages import phrase

LEVEL_NAMES = {"easy": phrase("Easy"), "medium": phrase("Medium"), "hard": phrase("Hard")}
LEVELS = tuple(LEVEL_NAMES)


def _time_zone(value: object) -> tzinfo:
    from stomachion.options.zones import time_zone  # most jobs name no zone, and start sooner without zoneinfo

    return time_zone(value)


OPTIONS = {
    "group": Option(
        None,
        "figure",
        values.number_or_name,
        "Count ids within this group: its number or its name.",
        "none",
        by_family=True,
        roles=("locates",),
        prompt=Prompt(phrase("Group"), empty=phrase("All")),
        sections=("figures",),
    ),
    "difficulty": choice(
        None,
        "figure",
        LEVELS,
        "Keep only the figures of this level.",
        "any",
        by_family=True,
        roles=("locates",),
        idle_when=idle.id_set,
        prompt=Prompt(phrase("Difficulty"), empty=phrase("Any"), choices=LEVEL_NAMES),
        sections=("figures",),
    ),
    "count": number(
        None,
        "set",
        (1, 100_000),
        "Take this many from the set: the first, or others with `seed`.",
        "all",
        roles=("picks",),
        prompt=Prompt(phrase("How many")),
        sections=("figures",),
    ),
    "seed": Option(
        None,
        "figure",
        values.line_of_text(200),
        "Any text. It makes `random` repeatable, and `count` pick other figures.",
        "none",
        roles=("locates",),
        idle_in=("calendar", "site"),
        idle_when=idle.seed,
        prompt=Prompt(phrase("Shuffle"), phrase("Any other word or number gives another draw.")),
        sections=("figures",),
    ),
    "ids": Option(
        None,
        "figure",
        values.id_set,
        "A list such as `1-268,1545`, or a named set such as `all`. `daily` and `random` choose from it.",
        "by family",
        idle_when=idle.id_set,
        roles=("locates",),
        prompt=Prompt(
            phrase("Or type names and numbers"),
            phrase("With commas between them. 1-12 is a run of twelve."),
            is_wide=True,
        ),
        sections=("figures",),
    ),
    "without": Option(
        None,
        "figure",
        values.id_set,
        "Leave these out of the set; written like `ids`.",
        "none",
        roles=("locates",),
        idle_when=idle.id_set,
        prompt=Prompt(phrase("Leave out"), phrase("Names or numbers.")),
        sections=("figures",),
    ),
    "dates": Option(
        None,
        "set",
        dates.days,
        "Each day's figure: `2027`, `2027-03` or `2027-03-01..2027-03-14`.",
        "none",
        choices=("2027", "2027-03", "2027-03-01..2027-03-14"),
        also=("calendar",),
        roles=("picks",),
        prompt=Prompt(
            phrase("One for each day"), phrase("A year or a month, such as 2027 or 2027-03."), phrase("No dates")
        ),
        prompt_on={
            "calendar": Prompt(
                phrase("Year or month"), empty=AUTOMATIC, other=(phrase("Other dates…"), "2027-09 – 2028-07")
            )
        },
        sections=("days", "figures"),
    ),
    "tz": Option(
        UTC,
        "figure",
        _time_zone,
        "Where `daily` turns at midnight: an IANA name or an offset.",
        "UTC",
        choices=("Europe/London", "America/New_York", "Asia/Tokyo", "+05:30"),
        roles=("free",),
        idle_in=("calendar",),
        idle_when=idle.tz,
        prompt=Prompt(phrase("Time zone"), phrase("Where the day changes at midnight, such as Europe/Rome."), "UTC"),
    ),
    "layout": Option(
        None,
        "figure",
        values.line_of_text(1000),
        "The code of a figure that someone laid out, for the address `own`.",
        "none",
        by_family=True,
        roles=("picks", "thumbnail"),
        idle_in=("calendar",),
        hidden_on=("banner",),
    ),
}
