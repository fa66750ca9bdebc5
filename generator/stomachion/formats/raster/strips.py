"""Draws small frames several at a time, one below another, since much of a small frame's cost is a fixed one."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

from stomachion.formats.raster import draw_band
from stomachion.formats.raster.batches import join_neighbours
from stomachion.formats.raster.canvas import Canvas
from stomachion.formats.raster.coverage import Window
from stomachion.formats.raster.stencils import Stencil, stencils_of
from stomachion.scene import Scene

STRIP_PIXELS = 400_000  # a larger strip is no faster
_GAP = 2  # rows; stencils any nearer would count as overlapping, and not be joined


def strips(scenes: Sequence[Scene]) -> Iterator[tuple[Canvas, list[slice]]]:
    """Yields each strip, and the rows of the frames in it. The scenes have one size and one background."""
    (width, height), zoom = scenes[0].pixel_size, scenes[0].zoom
    stencils: list[Stencil] = []
    frames: list[slice] = []

    def draw() -> tuple[Canvas, list[slice]]:
        band = Window(0, 0, width, frames[-1].stop)
        return draw_band(join_neighbours(stencils), band, scenes[0].background), frames

    first_free = 0
    for scene in scenes:
        own = [stencil for item in scene.items for stencil in stencils_of(item, zoom)]
        # What runs off a frame's top or bottom must not reach its neighbour.
        highest = floor(min([0, *(stencil.bounds[1] for stencil in own)]))
        lowest = ceil(max([height, *(stencil.bounds[3] for stencil in own)]))
        if frames and (first_free - highest + height) * width > STRIP_PIXELS:
            yield draw()
            stencils, frames = [], []
        top = first_free - highest if frames else 0
        for stencil in own:
            stencil.lower(top)
        stencils += own
        frames.append(slice(top, top + height))
        first_free = top + lowest + _GAP
    yield draw()
