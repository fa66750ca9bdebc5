"""The table of families. Routes, commands, docs and contract tests all loop over it."""

import copyreg
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from stomachion.errors import NotFound, shown
from stomachion.families.family import Family
from stomachion.options.values import name_key, plain, suggestion

# Each row names a module here and its class. A module is loaded when its family is first used.
_ROWS = {
    "square": "square.Squares",
    "tangram": "convex.Tangrams",
    "tangram-figure": "figures.TangramFigures",
    "stomachion-figure": "figures.StomachionFigures",
    "form": "convex.Forms",
    "jigsaw": "jigsaw.Jigsaws",
    "right-triangle": "triangles.RightTriangles",
    "triangle": "triangles.GeneralTriangles",
    "reptile": "reptile.RepTiles",
    "heesch": "heesch.Coronas",
    "sporadic-triangle": "sporadic.SporadicTriangles",
    "chomp": "chomp.Chomp",
    "exhibit": "exhibits.Exhibits",
    "solid": "solids.Solids",
}
_SPELLINGS = {name_key(name) + plural: name for name in _ROWS for plural in ("", "s")}


@cache
def _load(name: str) -> Family:
    module, class_name = _ROWS[name].split(".")
    family: Family = getattr(import_module(f"{__name__}.{module}"), class_name)()
    # A worker process takes a family from its own table, caches and all.
    copyreg.pickle(type(family), lambda _: (family_named, (name,)))
    return family


class _Table(Mapping[str, Family]):
    def __getitem__(self, name: str) -> Family:
        return _load(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_ROWS)

    def __len__(self) -> int:
        return len(_ROWS)


FAMILIES: Mapping[str, Family] = _Table()


def family_named(name: str) -> Family:
    if proper := name if name in _ROWS else _SPELLINGS.get(name_key(name)):
        return _load(proper)
    raise NotFound(f"there is no family {shown(name)}: {suggestion(plain(name), FAMILIES)}")
