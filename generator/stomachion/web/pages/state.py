"""A page's state, all of which is in its URL."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from flask import request

from stomachion.families.family import Family
from stomachion.jobs.request import Request
from stomachion.options.parsing import name_of
from stomachion.options.table import OPTIONS, options_about, options_with
from stomachion.products.table import GAME, Product
from stomachion.web.pages.cards import small
from stomachion.web.pages.language import (
    browser_language,
    configured_language,
    given_language,
    page_language,
    page_link,
)
from stomachion.web.query import link, options_in
from stomachion.web.service import served_family, service

Query = dict[str, str]

LOCATING = options_with("locates")
SETS = tuple(name for name in LOCATING if not OPTIONS[name].is_own and name != "seed")  # those that narrow a family
FINDING = (*LOCATING, "tz")  # all that go into finding an address's id
FILTERS = tuple(name for name in SETS if OPTIONS[name].by_family)  # those that a gallery has buttons for
SHAPING = tuple(name for name in options_about(["figure"]) if name not in FINDING)  # how that figure is cut up
THUMBNAIL = options_with("thumbnail")

_ALWAYS_SENT = ("choice", "switch", "palette")  # these controls have a value even if nobody touched them


@dataclass(frozen=True)
class State:
    """A page's options: as they were read, and as text to carry on into links."""

    family: Family
    product: Product
    asked: Request
    typed: Mapping[str, str]  # without those that a form sent only because it always does

    @classmethod
    def read(
        cls, name: str, product: Product, query: bytes, address: str | None = None, besides: Collection[str] = ()
    ) -> "State":
        family = served_family(name)
        # A form sends its empty fields too. Only a switch means something by that.
        pairs = [
            (key, value.strip() or "1")
            for key, value in options_in(query, besides, product, family, address)
            if value.strip() or (key in OPTIONS and OPTIONS[key].control == "switch")
        ]
        asked = product.read(family, pairs, service().config, address)
        typed = {name_of(key): value for key, value in pairs} | {"overlay": ",".join(asked.option("overlay")) or "none"}
        state = cls(family, product, asked, {name: typed[name] for name in OPTIONS if name in asked.given})
        usual = [
            name
            for name in state.typed
            if OPTIONS[name].control in _ALWAYS_SENT and asked.given[name] == state.usual(name)
        ]
        return replace(state, typed=state.without(*usual))

    @classmethod
    def of_page(cls, name: str, product: Product, address: str | None = None, besides: Collection[str] = ()) -> "State":
        """Read the current request for a page, whose pictures are in the browser's language unless `lang` is given."""
        query = request.query_string
        if not given_language() and browser_language() != configured_language():
            query += f"&lang={browser_language()}".encode()
        state = cls.read(name, product, query, address, besides)
        lang = state.asked.option("lang")
        return state if lang == page_language() else replace(state, typed={**state.typed, "lang": lang})

    def usual(self, name: str) -> object:
        """Return an option's value when a link leaves it out, or None if the other options change that."""
        if name not in self.typed:
            return self.asked.option(name)
        config, others = self.asked.config, self.without(name, "layout", *LOCATING).items()
        alone, beside = (self.product.read(self.family, each, config).option(name) for each in ((), others))
        return alone if alone == beside else None

    @property
    def is_own(self) -> bool:
        """Whether a figure that someone laid out takes the place of the family's."""
        return "layout" in self.typed

    @property
    def hides_answer(self) -> bool:
        """Whether the page sets a puzzle: a silhouette, or a worksheet with no key."""
        if "view" not in self.product.options():
            return not self.asked.option("answers")
        return bool(self.asked.option("view") == "silhouette")

    @property
    def is_playable(self) -> bool:
        return bool(self.family.piece_set)

    def kept(self, *names: str) -> Query:
        return {name: value for name, value in self.typed.items() if name in names}

    def without(self, *names: str) -> Query:
        return {name: value for name, value in self.typed.items() if name not in names}

    @property
    def look(self) -> Query:
        """The options to carry to a page that names its figure by id."""
        return self.without(*LOCATING, "layout")

    def link(self, tail: object, options: Mapping[str, object], absolute: bool = False) -> str:
        return link(f"{self.family.name}/{tail}", options, absolute)

    def page(self, tail: object, options: Mapping[str, object], absolute: bool = False) -> str:
        """Link to one of the family's pages, in this page's language."""
        return page_link(f"{self.family.name}/{tail}", options, absolute)

    def game_page(self, address: object, options: Mapping[str, str]) -> str:
        return page_link(f"play/{self.family.name}/{address}", game_options(options))

    def game_link(self, address: object, options: Mapping[str, str], absolute: bool = False) -> str:
        return link(f"play/{self.family.name}/{address}", game_options(options), absolute)

    def thumbnail(self, address: object, **changes: str | None) -> str:
        """Link to a small picture of a figure, in the page's colours and view."""
        options = self.kept(*THUMBNAIL) | ({"view": "silhouette"} if self.hides_answer else {}) | changes
        if "palette" in changes:
            options = {name: value for name, value in options.items() if name not in ("colors", "line_color")}
        return self.link(f"{address}.svg", {**options, **small(self.family, address)})


def game_options(options: Mapping[str, str]) -> Query:
    return {name: value for name, value in options.items() if name in GAME.options()}
