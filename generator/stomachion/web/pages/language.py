"""Chooses a page's language, and keeps it in the links to other pages.

A page follows the browser unless `lang` is given. A form can make sheets in a language that its user does not read,
so `ui` then holds the language of the page itself.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from urllib.parse import quote

from babel import Locale
from flask import request

from stomachion.errors import OptionError
from stomachion.options.parsing import read_value
from stomachion.options.shared.lettering import LANGUAGES
from stomachion.web.query import link, pairs_in
from stomachion.web.service import service

_KNOWN = "stomachion.languages"  # a key of the WSGI environment


@cache
def native_name(code: str) -> str:
    """Name a language in that language, as in "Deutsch"."""
    return str(Locale(code).language_name).capitalize()


def configured_language() -> str:
    return str(service().config.defaults.get("lang", "en"))


def browser_language() -> str:
    """Pick the browser's first choice among our languages, or else the configured one. The reply needs `Vary`."""
    if "browser" not in (known := _known()):
        # `best_match` prefers an exact match to a better one with a region: "de-AT, en;q=0.5" would give English.
        wanted = (tag[:3].strip("-_").lower() for tag, rank in request.accept_languages if rank)
        known["browser"] = next((tag for tag in wanted if tag in LANGUAGES), configured_language())
    return known["browser"]


def given_language() -> str | None:
    """Return the language that `lang` names, if it is one of ours."""
    return _known().get("lang")


def page_language() -> str:
    return _known().get("ui") or given_language() or browser_language()


def page_link(path: str, options: Mapping[str, object] | None = None, absolute: bool = False) -> str:
    """Link to another page so that it opens in this page's language."""
    options, here = dict(options or {}), page_language()
    lang = options.get("lang") or here
    options |= {"lang": None if lang == browser_language() else lang, "ui": None if lang == here else here}
    return link(path, options, absolute)


def language_links() -> dict[str, str]:
    """Link to this page in each language."""
    options: dict[str, list[str]] = {}
    for key, value in _pairs():
        options.setdefault(key, []).append(value)
    # The path may be anything on an error page, and two slashes would begin another site's address.
    path = request.path.lstrip("/") if request.url_rule else ""
    return {code: link(quote(path), {**options, "lang": code, "ui": None}) for code in LANGUAGES}


def _known() -> dict[str, str]:
    if _KNOWN not in request.environ:
        request.environ[_KNOWN] = {}
        for key, value in _pairs():
            if key.lower() in ("lang", "ui"):
                with suppress(OptionError):
                    request.environ[_KNOWN][key.lower()] = read_value("lang", value)
    known: dict[str, str] = request.environ[_KNOWN]
    return known


def _pairs() -> list[tuple[str, str]]:
    """Split the query. One that is too long gives no pairs, so that its error page can still be drawn."""
    try:
        return pairs_in(request.query_string)
    except OptionError:
        return []
