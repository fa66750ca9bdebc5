"""The table of options. URLs, flags, TOML, OpenAPI, the forms, the keywords' types and the docs all read it.

Options that several subjects share are in shared/. A family's or a product's own are in its folder's options.py.
A form shows its fields in the order of the rows.
"""

from collections.abc import Collection
from importlib import import_module
from pathlib import Path

from stomachion.options.option import Option, Role, Topic
from stomachion.options.prompts import Prompt, Section
from stomachion.options.shared import choosing, coloring, lettering, paper, shape


def _defined_in(package: str) -> dict[str, Option]:
    """Gather the options that the folders of a package define."""
    inside = (Path(__file__).parents[1] / package).iterdir()
    folders = sorted(path.name for path in inside if (path / "options.py").exists())
    modules = [import_module(f"stomachion.{package}.{folder}.options") for folder in folders]
    return {name: option for module in modules for name, option in module.OPTIONS.items()}


OPTIONS: dict[str, Option] = {
    **choosing.OPTIONS,
    **paper.OPTIONS,
    **shape.OPTIONS,
    **coloring.OPTIONS,
    **lettering.OPTIONS,
    **{name: option._replace(by_family=True, is_own=True) for name, option in _defined_in("families").items()},
    **_defined_in("products"),
}


def options_with(role: Role) -> tuple[str, ...]:
    return tuple(name for name, option in OPTIONS.items() if role in option.roles)


def options_in_section(section: Section) -> tuple[str, ...]:
    return tuple(name for name, option in OPTIONS.items() if section in option.sections)


def prompt_of(name: str, form: str = "") -> Prompt:
    """Look up the words that a form has for an option. One that has no field goes by its name."""
    option = OPTIONS[name]
    return option.prompt_on.get(form) or option.prompt or Prompt(name.capitalize())


def is_about(name: str, topics: Collection[Topic]) -> bool:
    option = OPTIONS[name]
    return option.topic in topics or any(topic in topics for topic in option.also)


def options_about(topics: Collection[Topic]) -> dict[str, Option]:
    return {name: option for name, option in OPTIONS.items() if is_about(name, topics)}
