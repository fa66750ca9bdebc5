"""Checks that a configuration can draw, so that a server finds its faults at start-up and not in every request."""

from stomachion.errors import OptionError
from stomachion.options.config import Config
from stomachion.options.table import OPTIONS
from stomachion.text.typeset import Fonts, line


def check_config(config: Config) -> None:
    """Open every font, and shape every default text with the default font."""
    main = config.font(config.defaults["font"]) if "font" in config.defaults else None
    for path in (*config.fonts, *config.named_fonts.values(), *([main] if main else [])):
        line(" ", 1, Fonts(path))
    for name, text in config.defaults.items():
        if text and OPTIONS[name].control == "words":
            try:
                line(text, 1, Fonts(main, config.fonts))
            except OptionError as error:
                raise OptionError(f"defaults.{name}: {error}") from None
