"""The options of words, labels and type."""

from stomachion.options import idle, lengths, values
from stomachion.options.option import Option, choice, switch
from stomachion.options.prompts import AUTOMATIC, Prompt
from stomachion.text.messages import phrase

OVERLAYS = ("id", "date", *idle.PIECE_OVERLAYS, *idle.OWN_OVERLAYS)
LANGUAGES = ("en", "de", "el", "es", "fr", "it")

OPTIONS = {
    "title": Option(
        None,
        "sheet",
        values.words(200, off="none"),
        "The heading; `none` for no heading.",
        "by family",
        control="words",
        prompt=Prompt(phrase("Title"), phrase("Type “none” to leave it out."), is_wide=True),
        sections=("words",),
    ),
    "text": Option(
        "",
        "drawing",
        values.words(200),
        "A caption or subtitle of up to 200 characters; `none` removes a sheet's subtitle or a figure's own caption.",
        "none",
        roles=("puzzle", "free"),
        also=("game",),
        control="words",
        prompt=Prompt(phrase("Subtitle"), phrase("Type “none” to leave it out."), is_wide=True),
        prompt_on={
            "picture": Prompt(phrase("Caption"), is_wide=True),
            "worksheet": Prompt(phrase("Your own instructions"), phrase("Type “none” to leave it out."), is_wide=True),
            "cut": Prompt(phrase("Words to engrave"), is_wide=True),
        },
        sections=("words", "engraving", "size"),
    ),
    "footer": Option(
        "",
        "drawing",
        values.words(200),
        "A small line at the foot, such as a credit.",
        "none",
        roles=("free",),
        idle_in=("cut",),
        control="words",
        prompt=Prompt(phrase("Small print"), phrase("A line at the foot, such as a credit."), is_wide=True),
        sections=("size",),
    ),
    "lang": choice(
        "en",
        "drawing",
        LANGUAGES,
        "The language of every word.",
        "en",
        read=values.language(LANGUAGES),
        roles=("free",),
        also=("game",),
        prompt=Prompt(phrase("Language")),
        sections=("days", "pages", "words", "engraving", "size"),
    ),
    "font": Option(
        None,
        "drawing",
        values.path,
        "A font's name from the config or, except over HTTP, its file.",
        "FiraGO",
        prompt=Prompt(phrase("Font"), empty="FiraGO"),
        sections=("size",),
    ),
    "overlay": Option(
        (),
        "drawing",
        values.some_of(
            OVERLAYS, {"number": "numbers", "area": "areas", "angle": "angles", "ids": "id", "moves": "move"}
        ),
        "What to write on the picture, comma-separated.",
        "none",
        control="choices",
        choices=OVERLAYS,
        idle_when=idle.overlay,
        prompt=Prompt(
            phrase("Labels"),
            choices={
                "id": phrase("Figure’s number"),
                "date": phrase("Date"),
                "numbers": phrase("Pieces’ numbers"),
                "areas": phrase("Areas"),
                "angles": phrase("Angles"),
                "move": phrase("Next move"),
            },
        ),
        sections=("look", "engraving", "size"),
        hidden_on=("banner",),
    ),
    "grid": switch(
        False,
        "drawing",
        "Show the lattice.",
        idle_when=idle.grid,
        prompt=Prompt(phrase("Show the grid")),
        sections=("look", "engraving", "size"),
        hidden_on=("banner",),
    ),
    "title_size": Option(
        None,
        "drawing",
        lengths.type_size,
        "The size of the heading or caption, in points or with a unit.",
        "scales with size",
        roles=("free",),
        idle_in=("cut",),
        prompt=Prompt(phrase("Text size"), phrase("In points."), AUTOMATIC),
    ),
    "align": choice(
        None,
        "drawing",
        ("left", "center", "right"),
        "Where headings and captions stand.",
        "by job",
        read=values.one_of(("left", "center", "right"), {"centre": "center", "middle": "center"}),
        roles=("free",),
        idle_in=("cut",),
        prompt=Prompt(
            phrase("Align the text"),
            empty=AUTOMATIC,
            choices={"left": phrase("Left"), "center": phrase("Centre"), "right": phrase("Right")},
        ),
    ),
}
