"""What the table says of one option, and shorthands for the usual kinds."""

from collections.abc import Callable, Collection, Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from stomachion.options import values
from stomachion.options.prompts import Prompt, Section

# A product accepts the options of the topics in its row. A topic that only it has bears its name.
Topic = str
Control = Literal["text", "words", "number", "switch", "choice", "choices", "color", "palette"]
Role = Literal[
    "locates",  # it helps to find an address's id, and has done its work once that is known
    "picks",  # it chooses figures or pages in some other way
    "screen",  # a configured default for it is meant for screens, and not for paper
    "thumbnail",  # a small preview of a figure keeps it
    "puzzle",  # it suits one puzzle, so the game's links to other kinds leave it out
    "free",  # no value of it can take a job past a limit
]


class Situation(NamedTuple):
    """What decides whether an option that was given has any effect."""

    value: Any  # of that option
    option: Callable[[str], Any]  # looks up any other
    topics: Collection[Topic]
    address: str | None  # its kind, such as "number" or "daily", if the job has one
    follows_clock: bool  # whether the address depends on the time zone
    format: str = ""
    shows: str = ""  # what the format holds: "picture", "cuts", "data" or "mesh"
    is_raster: bool = False


class Option(NamedTuple):
    value: object  # when it is not given; None leaves the choice to the job or the palette
    topic: Topic
    read: Callable[[object], object]
    help: str
    default: str  # in words
    control: Control = "text"
    choices: tuple[str, ...] = ()  # all that are allowed for a choice; suggestions for text
    span: tuple[int, int] | None = None
    roles: tuple[Role, ...] = ()
    # Where it applies:
    also: tuple[Topic, ...] = ()  # further topics that it belongs to
    by_family: bool = False  # only families that name it take it
    is_own: bool = False  # it is defined in a family's folder
    is_local: bool = False  # it names a file, so HTTP does not take it
    # Where it is accepted, but with a warning that it has no effect:
    idle_in: tuple[str, ...] = ()  # the names of products and formats
    idle_when: Callable[[Situation], str] | None = None  # gives the end of the sentence "… has no effect", or ""
    also_in: tuple[str, ...] = ()  # options for drawing are idle in JSON and 3D models, but for these formats
    # On the site's forms:
    prompt: Prompt | None = None  # with none, it gets no field
    prompt_on: Mapping[str, Prompt] = MappingProxyType({})  # for forms that ask in other words
    sections: tuple[Section, ...] = ()  # it stands in the first of these that a form has, or else in the fine details
    hidden_on: tuple[str, ...] = ()  # forms that leave it out, though their product takes it

    @property
    def may_have_default(self) -> bool:
        """Whether a config may set it. A default must not change what an id, a date or a seed shows."""
        return not {"locates", "picks"}.intersection(self.roles)


def number(value: int | None, topic: Topic, span: tuple[int, int], help: str, default: str, **more: Any) -> Option:
    read = more.pop("read", values.whole(*span))
    return Option(value, topic, read, help, default, control="number", span=span, **more)


def switch(value: bool, topic: Topic, help: str, **more: Any) -> Option:
    return Option(value, topic, values.switch, help, "on" if value else "off", control="switch", **more)


def choice(value: object, topic: Topic, choices: tuple[str, ...], help: str, default: str, **more: Any) -> Option:
    read = more.pop("read", values.one_of(choices))
    return Option(value, topic, read, help, default, control="choice", choices=choices, **more)
