"""The options of a cut file."""

from stomachion.options import lengths
from stomachion.options.option import Option, Situation, switch
from stomachion.options.prompts import LENGTH, Prompt
from stomachion.text.messages import phrase


def _without_tray(now: Situation) -> str:
    return "" if now.option("tray") else "without tray"


def _unless_model(now: Situation) -> str:
    return f"on {now.format}: it is for stl" if now.shows not in ("", "mesh") else ""


def _unless_cut(now: Situation) -> str:
    return f"on {now.format}: it is for cutters" if now.shows == "mesh" else ""


def _bed(value: object) -> tuple[float, float]:
    try:
        return lengths.paper(value)
    except ValueError as error:
        raise ValueError(str(error).replace("paper", "bed")) from None


_BEDS = {f"{x}x{y}mm": f"{x} × {y} mm" for x, y in ((220, 220), (300, 200), (400, 400), (500, 300), (600, 400))}

OPTIONS = {
    "tray": switch(
        False,
        "cut",
        "Also make a tray for the pieces: a frame with a finger notch, and a floor.",
        prompt=Prompt(phrase("Add a tray")),
        sections=("set",),
    ),
    "clearance": Option(
        None,
        "cut",
        lengths.millimetres(10),
        "The room between the pieces and the tray, in mm or with a unit.",
        "0.3mm",
        choices=("0.3mm", "0.5mm"),
        idle_when=_without_tray,
        prompt=Prompt(phrase("Gap in the tray"), phrase("The room round the pieces, in mm."), "0.3 mm"),
        sections=("set",),
    ),
    "bed": Option(
        None,
        "cut",
        _bed,
        "The size of the bed or the material, such as `400x400mm` or `a4`. Parts are packed onto it.",
        "none",
        choices=("220x220mm", "300x200mm", "400x400mm", "600x300mm", "20x12in"),
        prompt=Prompt(
            phrase("Your machine’s bed"), phrase("The parts are packed to fit it."), phrase("No limit"), _BEDS
        ),
        sections=("machine",),
    ),
    "kerf": Option(
        0,
        "cut",
        lengths.millimetres(5),
        "The width that the cutter burns away, in mm or with a unit.",
        "0",
        choices=("0.1mm", "0.2mm"),
        idle_when=_unless_cut,
        prompt=Prompt(phrase("Kerf"), phrase("The width that your laser burns away, often 0.1 to 0.2 mm."), "0"),
        sections=("machine",),
    ),
    "thickness": Option(
        None,
        "cut",
        lengths.millimetres(100, least=0.2),
        "The height of the pieces in an STL file, in mm or with a unit.",
        "4mm",
        choices=("3mm", "6mm"),
        idle_when=_unless_model,
        prompt=Prompt(phrase("Thickness"), LENGTH, "4 mm"),
        sections=("machine",),
    ),
}
