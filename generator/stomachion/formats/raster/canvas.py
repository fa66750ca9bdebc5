"""Pixels that are palette indexes for as long as 256 colours will do, and RGBA after that."""

from functools import lru_cache
from itertools import count

import numpy as np

from stomachion.color import Color
from stomachion.formats.raster.coverage import Array

_BATCH = 1_000_000  # pixels painted in one go


class Canvas:
    def __init__(self, width: int, height: int, background: Color) -> None:
        self.pixels: Array = np.zeros((height, width), np.uint8)
        self.palette: Array = np.frombuffer(bytes(background), np.uint32)  # a colour is its four bytes as one number
        self.is_indexed = True

    def colors(self, rows: slice = slice(None)) -> Array:
        return self.palette[self.pixels[rows]] if self.is_indexed else self.pixels[rows]

    def rgba(self, rows: slice = slice(None)) -> Array:
        packed = self.colors(rows)
        return packed.view(np.uint8).reshape(*packed.shape, 4)

    def paint(self, left: int, top: int, plane: Array, paints: Array) -> None:
        height, width = plane.shape
        if self.is_indexed and len(self.palette) * len(paints) < 256:
            # While every pair of a colour and a paint can have its own index, painting is plain arithmetic.
            window = self.pixels[top : top + height, left : left + width]
            count_before, self.palette = len(self.palette), _every_pair(self.palette.tobytes(), paints.tobytes())
            if count_before == 1:
                window[:] = plane
            else:
                window += plane * np.uint8(count_before)
                window.clip(np.uint8(0), np.uint8(len(self.palette) - 1), out=window)
            return
        rows = max(1, _BATCH // width)
        for start in range(0, height, rows):
            self._blend(left, top + start, plane[start : start + rows], paints)

    def _blend(self, left: int, top: int, plane: Array, paints: Array) -> None:
        plane = np.ascontiguousarray(plane)
        touched = np.flatnonzero(plane != 0)
        numbers = plane.reshape(-1).take(touched)
        width, stride = plane.shape[1], self.pixels.shape[1]
        if width < stride:
            touched += touched // width * (stride - width) + left
        beneath = self.pixels[top:].reshape(-1).take(touched)
        if self.is_indexed:
            # Each pair of a colour beneath and a paint is mixed once, however many pixels have it.
            pairs = beneath.astype(np.intp) * len(paints) + numbers
            table = np.zeros(len(self.palette) * len(paints), np.uint32)
            table[pairs] = 1
            present = np.flatnonzero(table)
            below, paint = np.divmod(present, len(paints))
            table[present] = self._values(_over(paints[paint], self.palette[below]))
            values = table.astype(self.pixels.dtype).take(pairs)
        else:
            # An opaque paint needs no mixing, and most of a shape's pixels have one.
            values = np.minimum(paints + 0.5, 255).astype(np.uint8).view(np.uint32)[:, 0].take(numbers)
            (clear,) = (paints[:, 3] < 255).take(numbers).nonzero()
            values[clear] = _over(paints.take(numbers.take(clear), axis=0), beneath.take(clear))
        self.pixels[top:].reshape(-1)[touched] = values

    def _values(self, colors: Array) -> Array:
        """What to store for these colours. If the palette overflows, the canvas turns to RGBA first."""
        known = self.palette.tolist()
        indexes = {color: index for index, color in enumerate(known)}
        fresh = [color for color in dict.fromkeys(colors.tolist()) if color not in indexes]
        if len(known) + len(fresh) > 256:
            self.pixels, self.is_indexed = self.palette[self.pixels], False
            return colors
        indexes.update(zip(fresh, count(len(known))))
        self.palette = np.array(known + fresh, np.uint32)
        return np.array([indexes[color] for color in colors.tolist()], np.uint8)


@lru_cache(maxsize=64)
def _every_pair(palette: bytes, paints: bytes) -> Array:
    """Each paint on each colour. If the last paint is opaque, it needs one entry, whatever is beneath."""
    below, above = np.frombuffer(palette, np.uint32), np.frombuffer(paints, np.float32).reshape(-1, 4)
    pairs = _over(above.repeat(len(below), axis=0), np.tile(below, len(above)))
    return pairs[: len(pairs) - len(below) + 1] if above[-1, 3] == 255 else pairs


def _over(paints: Array, beneath: Array) -> Array:
    """Premultiplied paints laid on packed colours."""
    below = beneath.view(np.uint8).reshape(-1, 4).T.astype(np.float32, order="C")
    above = paints.T
    showing = below[3] * (1 / 255 - above[3] / 255**2)
    below[3] = 255
    mixed = below * showing + above
    mixed[:3] *= 255 / np.maximum(mixed[3], 1e-6)
    packed: Array = np.minimum(mixed + 0.5, 255).T.astype(np.uint8, order="C").view(np.uint32)[:, 0]
    return packed
