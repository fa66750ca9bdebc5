"""The one rasteriser. Its work follows the length of the edges more than the area of the image."""

from collections.abc import Iterable, Iterator

import numpy as np

from stomachion.color import Color
from stomachion.formats.raster.batches import join_neighbours
from stomachion.formats.raster.canvas import Canvas
from stomachion.formats.raster.coverage import Window
from stomachion.formats.raster.stencils import Stencil, stencils_of
from stomachion.scene import Scene

_WHOLE_PIXELS = 4096 * 4096
_BAND_PIXELS = 4_000_000
_CROWDED = 2500  # stencils

# glibc gives freed memory back to the system until it has once freed a block as large as this. Without it,
# every picture faults its working memory in afresh, which doubles its time. Elsewhere it does nothing.
np.empty(16 * 2**20, np.uint8)


def bands(scene: Scene, narrow: bool = False) -> Iterator[Canvas]:
    """The image from top to bottom: whole if it is no larger than a picture can be, else a strip at a time.

    `narrow` strips are slower, but leave less memory behind for an encoder that needs all it can get.
    """
    width, height = scene.pixel_size
    rows = height if width * height <= _WHOLE_PIXELS else max(1, _BAND_PIXELS // (4 if narrow else 1) // width)
    stencils = [stencil for item in scene.items for stencil in stencils_of(item, scene.zoom)]
    if len(stencils) > _CROWDED:
        stencils = list(join_neighbours(stencils))
    for top in range(0, height, rows):
        yield draw_band(stencils, Window(0, top, width, min(rows, height - top)), scene.background)


def draw_band(stencils: Iterable[Stencil], band: Window, background: Color) -> Canvas:
    canvas = Canvas(band.width, band.height, background)
    for stencil in stencils:
        if window := stencil.window_in(band):
            canvas.paint(window.left, window.top - band.top, *stencil.cut(window))
    return canvas
