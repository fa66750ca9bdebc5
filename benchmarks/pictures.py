"""PNG against the peers: the same pictures, a new id each time, in processor time."""

import json
import subprocess
import zlib
from collections import defaultdict
from pathlib import Path
from statistics import mean, median
from time import process_time
from unittest.mock import patch

import cairosvg
import numpy as np

import stomachion
from stomachion.families import FAMILIES
from stomachion.formats.png import compressed
from stomachion.formats.raster import traces
from support import mean_difference, pixels

CASES = {
    "512 px": ({}, 200),
    "512 px, caption and id": ({"text": "The Stomachion of the day", "overlay": "id"}, 60),
    "1600 px": ({"size": 1600}, 30),
    "64 px": ({"size": 64}, 300),
}
# A quiet server draws one picture now and then, with a cold processor cache; a busy one draws many in a row.
TURNS = {"one at a time": 1, "in runs of ten": 10}
WARM_UP = 300  # other squares drawn first, after which most edges have been seen
PEERS = ("CairoSVG", "resvg-js", "sharp")
FIGURE_FAMILIES = ("tangram-figure", "stomachion-figure")


def timed(function, *arguments, **options):
    start = process_time()
    result = function(*arguments, **options)
    return process_time() - start, result


def scanlines_of(png):
    return np.frombuffer(zlib.decompress(png[png.index(b"IDAT") + 4 : -16]), np.uint8)


def measure(node, options, count, turn, ids):
    """Median milliseconds and all file sizes, by name. Each converter does `turn` pictures before the next has a go."""
    seconds, sizes = defaultdict(list), defaultdict(list)

    def through_node(peer, svg):
        print(json.dumps({"peer": peer, "svg": svg.decode()}), file=node.stdin, flush=True)
        return json.loads(node.stdout.readline())

    for _ in range(count // turn):
        numbers = [next(ids) for _ in range(turn)]
        pngs = [timed(stomachion.render, "square", n, "png", **options) for n in numbers]
        svgs = [timed(stomachion.render, "square", n, "svg", **options) for n in numbers]
        results = {
            "ours": pngs,
            "svg": svgs,
            "floor": [timed(compressed, [scanlines_of(png)]) for _, png in pngs],
            "CairoSVG": [timed(cairosvg.svg2png, svg) for _, svg in svgs],
            **{peer: [through_node(peer, svg) for _, svg in svgs] for peer in PEERS[1:]},
        }
        for name, pairs in results.items():
            seconds[name] += [time for time, _ in pairs]
            sizes[name] += [size if isinstance(size, int) else len(size) for _, size in pairs]
    return {name: 1000 * median(times) for name, times in seconds.items()}, sizes


def compare_with_peers(node, case, options, count, ids):
    png, svg = (stomachion.render("square", 205, format, **options) for format in ("png", "svg"))
    difference = mean_difference(pixels(png), pixels(cairosvg.svg2png(svg)))
    print(f"{case}: mean difference from CairoSVG {difference:.2f} / 255")
    measure(node, options, 10, 10, ids)
    for _ in range(WARM_UP):
        stomachion.render("square", next(ids), "png", **options)
    for way, turn in TURNS.items():
        ms, sizes = measure(node, options, count, turn, ids)
        larger = sum(ours > plain for ours, plain in zip(sizes["ours"], sizes["CairoSVG"], strict=True))
        print(f"  {way}: ours {ms['ours']:.2f} ms, {mean(sizes['ours']) / 1000:.1f} kB", end="")
        print(f" ({larger} larger than CairoSVG's); floor {ms['floor']:.2f} ms; making the SVG {ms['svg']:.2f} ms")
        for peer in PEERS:
            whole, alone = (ms["svg"] + ms[peer]) / ms["ours"], ms[peer] / ms["ours"]
            kilobytes = mean(sizes[peer]) / 1000
            print(f"    {peer:9}{whole:5.1f} × from the id, {alone:5.1f} × from a ready SVG, {kilobytes:5.1f} kB")
    with patch.object(traces, "_MOST_KEYS", 0):
        ms, _ = measure(node, options, count // 3, 10, ids)
    ratio = (ms["svg"] + ms["CairoSVG"]) / ms["ours"]
    print(f"  in runs, with no edge's trace kept: ours {ms['ours']:.2f} ms; CairoSVG {ratio:.1f} × from the id")


def compare_with_square(family, ids):
    """Each figure has its own scale, so at first none of its edges has been seen, while most of a square's have."""

    def compare(how):
        pairs = [
            [
                timed(stomachion.render, *figure, "png", size="512x512")[0]
                for figure in (("square", next(ids)), (family, n))
            ]
            for n in range(1, min(FAMILIES[family].count, 100) + 1)
        ]
        square, figure = map(median, zip(*pairs, strict=True))
        print(f"{family}, {how}: {1000 * figure:.2f} ms, {figure / square:.2f} × the square's time")

    for sight in ("first", "second", "third"):
        compare(f"drawn a {sight} time")
    with patch.object(traces, "_MOST_KEYS", 0):
        compare("with no edges kept for either")


def main():
    ids = (n * 7919 % 17152 + 1 for n in range(17152))
    script = Path(__file__).with_name("peers.mjs")
    with subprocess.Popen(["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:
        for case, (options, count) in CASES.items():
            compare_with_peers(node, case, options, count, ids)
    for family in FIGURE_FAMILIES:
        compare_with_square(family, ids)
