"""The forms for things on paper: what each is called, and which sections it has. Each option names its own section."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from stomachion.families.family import Family
from stomachion.products.table import PRODUCTS, Product
from stomachion.text.messages import phrase
from stomachion.web.pages.controls import Layout
from stomachion.web.pages.offers import offered_options

_FIGURES, _WORDS = phrase("Which figures"), phrase("The words")
_LOOK, _PAPER = phrase("The look"), phrase("The paper")


class Form(NamedTuple):
    name: str
    product: Product
    tab: str
    title: str
    about: str
    layout: Layout
    sample: Mapping[str, str] = MappingProxyType({})  # fields that only this form has, and what they are while empty

    def suits(self, family: Family) -> bool:
        return self.product.suits(family) and all(name in self.product.options(family) for name in self.sample)

    @property
    def lists_figures(self) -> bool:
        """Whether its figures are a list that can be rearranged. A calendar's and a banner's are not."""
        return "figures" in self.layout and "set" in self.product.topics

    def option_names(self, family: Family) -> list[str]:
        return [
            name
            for name, option in offered_options(self.product, family).items()
            if self.name not in option.hidden_on and ("figures" in self.layout or "figures" not in option.sections)
        ]


_FORMS = (
    Form(
        "poster",
        PRODUCTS["poster"],
        phrase("Poster"),
        phrase("Make a poster"),
        phrase("One figure or hundreds, on paper of any size."),
        {"figures": _FIGURES, "paper": _PAPER, "look": _LOOK, "words": _WORDS},
    ),
    Form(
        "worksheet",
        PRODUCTS["worksheet"],
        phrase("Worksheets and cards"),
        phrase("Make worksheets or cards"),
        phrase("Puzzles for a class, with their answers."),
        {"task": phrase("The task"), "figures": _FIGURES, "paper": _PAPER, "look": _LOOK, "words": _WORDS},
    ),
    Form(
        "calendar",
        PRODUCTS["calendar"],
        phrase("Calendar"),
        phrase("Make a calendar"),
        phrase("A figure or a puzzle for every day."),
        {"days": phrase("The days"), "figures": _FIGURES, "look": _LOOK, "paper": _PAPER, "words": _WORDS},
    ),
    Form(
        "book",
        PRODUCTS["book"],
        phrase("Book"),
        phrase("Make a puzzle book"),
        phrase("With chapters, answers and a cover, ready for a print-on-demand service."),
        {"words": _WORDS, "figures": _FIGURES, "pages": phrase("The pages"), "look": _LOOK},
    ),
    Form(
        "banner",
        PRODUCTS["poster"],
        phrase("Banner"),
        phrase("Make a banner"),
        phrase("A name or a greeting in tangram letters."),
        {"banner": _WORDS, "look": _LOOK, "paper": _PAPER},
        sample={"words": "Tangram"},
    ),
)
FORMS = {form.name: form for form in _FORMS}


def forms_for(family: Family) -> list[Form]:
    return [form for form in FORMS.values() if form.suits(family)]
