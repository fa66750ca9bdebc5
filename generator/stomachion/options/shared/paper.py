"""The options of paper and ink."""

from stomachion.options import idle, lengths, values
from stomachion.options.option import Option, choice, number, switch
from stomachion.options.prompts import AUTOMATIC, LENGTH, Prompt
from stomachion.text.messages import phrase

_PAPERS = {
    **{f"a{number}": f"A{number}" for number in (4, 3, 2, 1, 0, 5)},
    **{name: f"US {name.capitalize()}" for name in ("letter", "legal", "tabloid")},
    "30x40cm": "30 × 40 cm",
    "50x70cm": "50 × 70 cm",
    "6x9in": "6 × 9 in",
    "8.5x11in": "8.5 × 11 in",
}

OPTIONS = {
    "paper": Option(
        lengths.PAPERS["a4"],
        "sheet",
        lengths.paper,
        "`a0` to `a5`, `letter`, `legal`, `tabloid`, or a size such as `50x70cm`.",
        "a4",
        choices=tuple(lengths.PAPERS),
        prompt=Prompt(phrase("Paper"), choices=_PAPERS),
        sections=("paper", "pages"),
    ),
    "landscape": switch(
        False,
        "sheet",
        "Lay the paper on its long side. A worksheet or banner turns by itself if that helps.",
        prompt=Prompt(phrase("Landscape")),
        sections=("paper",),
        hidden_on=("banner",),
    ),
    "margin": Option(
        None,
        "sheet",
        lengths.millimetres(500),
        "The blank border, in mm or with a unit.",
        "scales with paper",
        prompt=Prompt(phrase("Margin"), LENGTH, AUTOMATIC),
    ),
    "page": number(None, "sheet", (1, 99999), "Make this page alone.", "all", roles=("picks",), also=("cut",)),
    "ink": choice(
        "rgb",
        "print",
        ("rgb", "cmyk", "black"),
        "Colours for a screen, for a press (PDF only), or greys for a photocopier.",
        "rgb",
        idle_when=idle.ink,
        prompt=Prompt(
            phrase("Ink"),
            choices={
                "rgb": phrase("Colour"),
                "black": phrase("Black, for a photocopier"),
                "cmyk": phrase("CMYK, for a print shop"),
            },
        ),
        sections=("paper", "pages"),
    ),
    "icc": Option(
        None,
        "print",
        values.path,
        "A printer's ICC profile to convert a PDF through and embed. Not over HTTP.",
        "none",
        is_local=True,
        idle_when=idle.icc,
    ),
}
