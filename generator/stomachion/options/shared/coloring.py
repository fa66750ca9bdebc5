"""The options of colours and lines."""

from stomachion.options import colors as css
from stomachion.options import idle, lengths, values
from stomachion.options.option import Option, choice
from stomachion.options.prompts import AUTOMATIC, Prompt
from stomachion.text.messages import phrase

_PALETTES = {
    "default": phrase("Standard"),
    "classic": phrase("Classic"),
    "colorblind": phrase("Colour-blind"),
    "dark": phrase("Dark"),
    "pastel": phrase("Pastel"),
    "aegean": phrase("Aegean"),
    "terracotta": phrase("Terracotta"),
    "mono": phrase("Greys"),
    "blank": phrase("Blank"),
    "varied": phrase("Varied"),
    "bauhaus": "Bauhaus",
}

OPTIONS = {
    "palette": Option(
        "default",
        "drawing",
        values.name_key,
        "A named set of colours.",
        "default",
        control="palette",
        roles=("thumbnail", "free"),
        also=("game",),
        idle_in=("cut",),
        also_in=("glb",),
        prompt=Prompt(phrase("Colours"), choices=_PALETTES),
        sections=("look", "main", "files"),
    ),
    "colors": Option(
        (),
        "drawing",
        css.colors,
        "CSS colours, comma-separated, repeated over the pieces.",
        "the palette's",
        roles=("thumbnail", "free"),
        also=("game",),
        idle_in=("cut",),
        also_in=("glb",),
        prompt=Prompt(
            phrase("Your own colours"), phrase("With commas between them: tomato, gold, 2a9d8f."), is_wide=True
        ),
        sections=("colors",),
    ),
    "background": Option(
        None,
        "drawing",
        css.color,
        "A CSS colour, bare hex too, or `transparent`.",
        "the palette's",
        control="color",
        roles=("free",),
        also=("game",),
        idle_in=("cut",),
        prompt=Prompt(phrase("Background"), phrase("Pick a colour, or type “transparent”."), AUTOMATIC),
        sections=("colors",),
    ),
    "scheme": choice(
        "light",
        "image",
        ("light", "dark", "auto"),
        "Colours for a light or a dark page; `auto` follows the reader.",
        "light",
        also=("game",),
        idle_when=idle.scheme,
        also_in=("glb",),
        prompt=Prompt(
            phrase("Made for"),
            choices={
                "light": phrase("A light page"),
                "dark": phrase("A dark page"),
                "auto": phrase("Both, as the reader likes"),
            },
        ),
        sections=("colors",),
    ),
    "line_color": Option(
        None,
        "drawing",
        css.color,
        "The colour of the cuts and the frame.",
        "the palette's",
        control="color",
        roles=("thumbnail", "free"),
        also=("game",),
        prompt=Prompt(phrase("Line colour"), empty=AUTOMATIC),
        prompt_on={"cut": Prompt(phrase("Line colour"), phrase("Left empty, each layer has its own."), AUTOMATIC)},
        sections=("colors",),
    ),
    "line_width": Option(
        None,
        "drawing",
        lengths.line_width,
        "In pixels, or with a unit such as `0.5mm`; 0 for no lines.",
        "scales with size",
        choices=("0", "1", "2", "4", "8"),
        roles=("screen", "free"),
        idle_in=("dxf",),
        prompt=Prompt(phrase("Line width"), phrase("In pixels, or such as 0.5mm. 0 draws no lines."), AUTOMATIC),
        sections=("colors",),
    ),
    "color_by": choice(
        "piece",
        "figure",
        ("piece", "direction"),
        "Colour each piece as its family does, or by the way it points.",
        "piece",
        by_family=True,
        roles=("thumbnail",),
        idle_in=("cut", "json", "stl"),
        prompt=Prompt(
            phrase("Colouring"), choices={"piece": phrase("By piece"), "direction": phrase("By the way a piece points")}
        ),
        sections=("colors",),
    ),
    "text_color": Option(
        None,
        "drawing",
        css.color,
        "The colour of captions and headings.",
        "suits the background",
        control="color",
        roles=("free",),
        idle_in=("cut",),
        prompt=Prompt(phrase("Text colour"), empty=AUTOMATIC),
        sections=("colors",),
    ),
}
