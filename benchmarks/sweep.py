"""Random requests of every kind, each grown until the server would refuse it. It finds what `extremes` lacks."""

from bisect import bisect_left
from itertools import islice
from random import Random

from extremes import TEXT, is_refused, report
from stomachion.families import FAMILIES
from stomachion.formats import CUT_FORMATS, FORMATS, PICTURE_FORMATS, TOUR_FORMATS
from stomachion.web import create_app

REQUESTS = 200
COUNTS = sorted({round(2144 / 1.05**step) for step in range(160)})  # of figures, 5% apart
# The chance of each kind of option, and its values.
LOOKS = [
    (0.6, ["overlay=numbers", "overlay=areas", "overlay=angles", "overlay=id,date", "overlay=id,numbers,areas,angles"]),
    (0.35, ["grid=1"]),
    (0.35, ["view=exploded", "view=silhouette", "hints=3"]),
    (0.35, ["line_width=0", "line_width=0.3", "line_width=8", "line_width=100", "line_color=0008"]),
    (0.2, ["colors=f008,0f08,00f", "colors=red,blue,green,teal", "background=none"]),
    (0.3, ["scheme=auto", "lang=el", TEXT, "ink=cmyk", "ink=black"]),
]
LARGEST = {"avif": ("size=3162", "dpi=80")} | dict.fromkeys(("png", "webp", "gif", "jpg"), ("size=378mm", "dpi=113"))
TASKS = ["", "answers=0", "per_page=4", "set_size=100mm", "task=outline&per_page=12", "task=cards", "task=areas"]


def random_path(chance):
    """A path with `{depth}` or `{ids}` where it can grow."""
    product = chance.choice(["picture", "poster", "tour", "worksheet"] * 3 + ["cut", "cut", "calendar"])
    name = chance.choice(list(FAMILIES))
    options = [chance.choice(values) for share, values in LOOKS if chance.random() < share]
    if product in ("picture", "cut"):
        name = chance.choice(["reptile", "triangle", "right-triangle", "solid", "sporadic-triangle", name])
        form = chance.choice(list(FORMATS if product == "picture" else CUT_FORMATS))
        options += [LARGEST.get(form, ["size=2000mm"])[0], "depth={depth}" * ("depth" in FAMILIES[name].options)]
        options += chance.sample(["kerf=0.2mm", "tray=1"], chance.randint(0, 2)) if product == "cut" else []
        address = f"{chance.randint(1, FAMILIES[name].count)}{'/cut' * (product == 'cut')}"
        return f"/{name}/{address}.{form}?" + "&".join(filter(None, options))
    if "depth" in FAMILIES[name].options and chance.random() < 0.4:
        options.append(f"depth={chance.choice([2, 3])}")
    if product == "tour":
        form = chance.choice(list(TOUR_FORMATS))
        options.append(f"size={chance.choice([193, 193, 400, 1000, 2000])}")
    else:
        form = chance.choice(["pdf"] * (20 if product == "worksheet" else 2) + list(PICTURE_FORMATS))
        options += ["paper=a0" * (form != "pdf" or chance.random() < 0.4), *LARGEST.get(form, [])[1:]]
        options.append(chance.choice(TASKS) if product == "worksheet" else "")
    options.append("dates=2027" if product == "calendar" else "ids={ids}")
    return f"/{name}/{product}.{form}?" + "&".join(filter(None, options))


def grown(client, path):
    """The path at its greatest depth or with its most ids, going round the family. None if it is always refused."""
    count = FAMILIES[path.split("/")[1]].count

    def with_number(number):
        rounds, rest = divmod(number, count)
        return path.format(depth=number, ids=",".join([f"1-{count}"] * rounds + [f"1-{rest}"] * bool(rest)))

    def is_too_large(number):
        return is_refused(client, with_number(number))

    numbers = COUNTS if "{ids}" in path else range(1, 16)
    return None if is_too_large(1) else with_number(numbers[bisect_left(numbers, True, key=is_too_large) - 1])


def main():
    client, chance = create_app().test_client(), Random(16)
    paths = (grown(client, random_path(chance)) for _ in range(10 * REQUESTS))
    report(islice(filter(None, paths), REQUESTS))
