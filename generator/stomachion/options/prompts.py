"""How a form asks for an option. An option's `help` is for flags and URLs; these words are for people, translated."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from stomachion.text.messages import phrase

# The parts that forms have. Each form picks some, and gives them their headings and their order.
Section = Literal[
    "figures", "task", "days", "paper", "pages", "look", "words", "banner",  # things on paper
    "set", "machine", "engraving",  # a cut file
    "main", "size", "colors", "files",  # one picture, and a ZIP of them
]  # fmt: skip

AUTOMATIC = phrase("Automatic")
LENGTH = phrase("In millimetres, or with a unit such as cm or in.")


class Prompt(NamedTuple):
    label: str
    help: str = ""
    empty: str = ""  # what an empty field means
    choices: Mapping[str, str] = MappingProxyType({})  # labels by value; a text field with some becomes a list
    is_wide: bool = False
    other: tuple[str, str] = (phrase("Another size…"), "40x60cm")  # a list's last entry, and an example to type there
