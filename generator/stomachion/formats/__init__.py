"""The table of formats. Each names its writers as `module.function`; a module is imported on first use."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

from stomachion.errors import NotFound, shown
from stomachion.options.values import listed, plain
from stomachion.scene import Animation, Scene

if TYPE_CHECKING:
    from stomachion.mesh import Mesh

# Pillow holds a whole bitmap at once; PNG is written in bands.
_BITMAP_PIXELS = 20_000_000
_AVIF_PIXELS = 10_000_000  # its encoder takes about 26 bytes for each


@dataclass(frozen=True)
class Format:
    name: str
    media_type: str
    scene_writer: str = ""
    pages_writer: str = ""
    animation_writer: str = ""
    mesh_writer: str = ""
    shows: Literal["picture", "cuts", "data", "mesh"] = "picture"
    effort: int = 1  # how many times a mark counts towards the limit
    mark_time: int = 25  # microseconds
    pixel_time: int = 0  # nanoseconds
    most_pixels: int | None = None  # for rasters
    longest_side: int = 16_383  # WebP allows no more

    @property
    def write(self) -> Callable[[Scene], bytes]:
        """The writer itself. Called directly, it can let go of a large scene before it encodes the pixels."""
        return _writer(self.scene_writer)

    def write_pages(self, scenes: Iterable[Scene]) -> bytes:
        return _writer(self.pages_writer)(scenes)

    def write_animation(self, animation: Animation) -> bytes:
        return _writer(self.animation_writer)(animation)

    def write_mesh(self, mesh: "Mesh") -> bytes:
        return _writer(self.mesh_writer)(mesh)


@cache
def _writer(path: str) -> Callable[[Any], bytes]:
    module, function = path.split(".")
    writer: Callable[[Any], bytes] = getattr(import_module(f"{__name__}.{module}"), function)
    return writer


FORMATS = {
    each.name: each
    for each in (
        Format("svg", "image/svg+xml", "svg.write", animation_writer="svg_tour.write"),
        Format("png", "image/png", "png.write", mark_time=30, pixel_time=5, most_pixels=2**40, longest_side=100_000),
        Format(
            "webp",
            "image/webp",
            "webp.write",
            animation_writer="webp.write_tour",
            pixel_time=25,
            most_pixels=_BITMAP_PIXELS,
        ),
        Format("jpg", "image/jpeg", "bitmap.write_jpg", pixel_time=9, most_pixels=_BITMAP_PIXELS),
        Format("avif", "image/avif", "bitmap.write_avif", pixel_time=90, most_pixels=_AVIF_PIXELS),
        Format(
            "gif",
            "image/gif",
            "gif.write",
            animation_writer="gif.write_tour",
            pixel_time=35,
            most_pixels=_BITMAP_PIXELS,
        ),
        Format("pdf", "application/pdf", "pdf.write", pages_writer="pdf.write_pages", mark_time=30),
        Format("eps", "application/postscript", "eps.write", effort=6, mark_time=30),
        Format("json", "application/json", shows="data"),
        Format("dxf", "image/vnd.dxf", "dxf.write", shows="cuts", effort=6, mark_time=40),
        Format("stl", "model/stl", mesh_writer="stl.write", shows="mesh", mark_time=8),
        Format("glb", "model/gltf-binary", mesh_writer="glb.write", shows="mesh", mark_time=8),
    )
}
PICTURE_FORMATS = {name: each for name, each in FORMATS.items() if each.shows == "picture"}
TOUR_FORMATS = {name: each for name, each in FORMATS.items() if each.animation_writer}
CUT_FORMATS = {name: FORMATS[name] for name in ("svg", "dxf", "pdf", "eps", "stl")}


def usual_spelling(name: str) -> str:
    return plain(name).lstrip(".").replace("jpeg", "jpg")


def format_named(name: str, among: Mapping[str, Format] = FORMATS, job: str = "a picture") -> Format:
    if found := among.get(name) or among.get(usual_spelling(name)):
        return found
    raise NotFound(f"{job} has no format {shown(name) or '(none given)'}: use {listed(among)}")
