"""The options for what a picture shows of a figure, and at what size."""

from stomachion.options import idle, lengths, values
from stomachion.options.option import Option, choice, number, switch
from stomachion.options.prompts import AUTOMATIC, LENGTH, Prompt
from stomachion.text.messages import phrase

VIEWS = ("solution", "silhouette", "exploded")

OPTIONS = {
    "view": choice(
        "solution",
        "drawing",
        VIEWS,
        "The pieces in place, the outline alone, or the pieces apart.",
        "solution",
        roles=("thumbnail",),
        idle_in=("worksheet", "book"),
        idle_when=idle.view,
        also_in=("json", "stl"),
        prompt=Prompt(
            phrase("Show"),
            choices={
                "solution": phrase("Pieces in place"),
                "silhouette": phrase("Outline only"),
                "exploded": phrase("Pieces apart"),
            },
        ),
        sections=("look", "main", "files"),
    ),
    "hints": number(
        0,
        "drawing",
        (0, 14),
        "How many pieces a silhouette shows in place.",
        "0",
        roles=("thumbnail", "puzzle"),
        also=("game",),
        idle_when=idle.in_lesson_on_area,
        also_in=("json", "stl"),
        prompt=Prompt(phrase("Hints"), phrase("How many pieces are already in place."), AUTOMATIC),
        prompt_on={"picture": Prompt(phrase("Hints"), phrase("How many pieces are already in place."), "0")},
        sections=("task", "pages", "look", "main"),
        hidden_on=("banner",),
    ),
    "size": Option(
        None,
        "drawing",
        lengths.size,
        "The longest side in pixels (16 to 4096), or `1200x630`, `120mm`, `4in`.",
        "512; 120mm in a cut file",
        choices=("256", "512", "1024", "1200x630", "120mm", "4in"),
        roles=("screen",),
        idle_in=("calendar", "book"),
        idle_when=idle.in_lesson_on_area,
        also_in=("stl", "glb"),
        prompt=Prompt(phrase("Size of a figure"), phrase("Its longest side, such as 50mm or 2in."), AUTOMATIC),
        prompt_on={
            "picture": Prompt(phrase("Size"), phrase("In pixels, such as 800 or 1200x630, or as 120mm or 4in."), "512"),
            "cut": Prompt(phrase("Longest side"), LENGTH, "120 mm"),
        },
        sections=("set", "size", "files"),
        hidden_on=("banner",),
    ),
    "set_size": Option(
        None,
        "worksheet",
        lengths.millimetres(2000, least=10),
        "The side of the square that the pieces make, in mm or with a unit.",
        "the largest that fits",
        choices=("80mm", "100mm", "120mm", "4in"),
        also=("cut", "book"),
        prompt=Prompt(
            phrase("Size of your set"), phrase("Lay its pieces as a square, and measure a side in mm."), AUTOMATIC
        ),
        prompt_on={
            "cut": Prompt(
                phrase("Or the side of the square"), phrase("Of the square that the same pieces make, in mm.")
            )
        },
        sections=("task", "pages", "set"),
    ),
    "dpr": number(
        1,
        "image",
        (1, 4),
        "The same picture with this many times the pixels each way.",
        "1",
        read=values.pixel_ratio,
        idle_when=idle.dpr,
        prompt=Prompt(phrase("Pixel density"), phrase("2 doubles the pixels, for sharp screens."), "1"),
        sections=("size",),
    ),
    "dpi": number(
        None,
        "drawing",
        (10, 2400),
        "Pixels per inch, where a printed size becomes pixels.",
        "300",
        idle_in=("cut",),
        idle_when=idle.dpi,
        prompt=Prompt(phrase("Dots per inch"), phrase("For PNG and JPEG at a printed size."), "300"),
    ),
    "pieces": choice(
        14,
        "figure",
        ("14", "11"),
        "Draw the three pairs that never part as two pieces or as one.",
        "14",
        read=values.piece_count,
        by_family=True,
        roles=("thumbnail", "puzzle"),
        prompt=Prompt(phrase("Pieces"), choices={"14": phrase("All 14"), "11": phrase("11, with three pairs joined")}),
        sections=("set",),
    ),
    "depth": number(
        1,
        "figure",
        (1, 16),
        "Cut every piece in the same way again, to this many levels; or show this many rings round a tile.",
        "1; all rings",
        by_family=True,
        prompt=Prompt(phrase("Depth"), phrase("How often the pattern is repeated."), AUTOMATIC),
        sections=("look", "set", "main"),
    ),
    "crop": switch(
        False,
        "image",
        "Zoom in until the pieces cover the whole image, as a wallpaper.",
        by_family=True,
        prompt=Prompt(phrase("Fill the picture, as a wallpaper")),
    ),
    "refresh": Option(
        0,
        "drawing",
        values.seconds,
        "Seconds until the next picture.",
        "off; 2 in a tour",
        choices=("0.5", "2", "10", "60"),
        idle_in=("picture", "poster", "worksheet", "calendar", "book", "cut", "site", "export"),
        prompt=Prompt(phrase("Slide show"), phrase("Seconds until an iframe shows the next picture."), phrase("Off")),
    ),
}
