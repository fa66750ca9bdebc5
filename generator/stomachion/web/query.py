"""Reads query strings as they arrive from the wild, and writes links back to ourselves."""

import re
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from math import ceil
from unicodedata import normalize
from urllib.parse import parse_qsl, quote, urlencode

from flask import request

from stomachion.errors import OptionError, shown
from stomachion.families.family import Family
from stomachion.options.option import Topic
from stomachion.options.parsing import lookalike, name_of
from stomachion.options.shared.lettering import LANGUAGES
from stomachion.options.table import options_about
from stomachion.options.values import listed, plain
from stomachion.products.table import PICTURE, Product

LONGEST_QUERY = 8000

# Added by trackers, cache busters and image CDNs, and close enough to an option to pass for a typo.
_FOREIGN = re.compile(r"(utm|mc|pk|mtm|hsa?|ga|vero|oly)_.*|_.*|.*cl(k|ick)?id|[a-z]?id|resize|refsrc|reload|.{0,2}")

_USUAL_PORTS = {"http": ":80", "https": ":443"}
_WARNINGS = "stomachion.warnings"
_LONGEST_WARNING = 1000  # characters; proxies have little room for headers


def pairs_in(query: bytes) -> list[tuple[str, str]]:
    """Split a query into keys and values. Editors escape `&` as `&amp;`, sometimes twice."""
    if len(query) > LONGEST_QUERY:
        raise OptionError(f"the query is longer than {LONGEST_QUERY} characters")
    text = re.sub(r"&(?:amp(?:;|%3[Bb]))+", "&", query.decode(errors="replace"))
    # A tracker that appends "?utm_source=…" does not look whether there is a query already.
    text = re.sub(r"\?(?=utm_|\w*clid=)", "&", text)
    return parse_qsl(text, keep_blank_values=True)


def options_in(
    query: bytes,
    besides: Collection[str] = (),
    product: Product = PICTURE,
    family: Family | None = None,
    address: str | None = None,
) -> list[tuple[str, str]]:
    """Pick the pairs for a product to read.

    An option that does not apply here is ignored with a warning. A near-miss of one that does is refused.
    Any other key is ignored.
    """
    pairs = []
    applicable = _applicable(product.topics, family, address is None or plain(address) == "own")
    for key, value in pairs_in(query):
        if key in besides:
            continue
        if not (name := name_of(key)):
            if meant := _near_miss(key, applicable):
                raise OptionError(f"{shown(key)} is not an option: did you mean {meant}?")
        elif name not in applicable:
            warn([f"{name} was ignored: it does not apply here"])
        elif name == "lang" and _is_other_language(value):
            warn([f"lang={shown(value)} was ignored: use {listed(LANGUAGES)}"])
        elif name == "dpr" and re.fullmatch(r"[1-3]\.[0-9]{1,20}", value):  # an image CDN passes on a screen's ratio
            pairs.append((key, str(ceil(float(value)))))
        else:
            pairs.append((key, value))
    return pairs


@lru_cache(maxsize=256)
def _applicable(topics: tuple[Topic, ...], family: Family | None, takes_layout: bool) -> frozenset[str]:
    names = frozenset(name for name in options_about(topics) if family is None or family.takes(name))
    return names if takes_layout else names - {"layout"}


def _is_other_language(value: str) -> bool:
    """Tell whether `lang` is empty, or a real language that we lack. Blogs' plug-ins add it to every link."""
    code = re.split(r"[-_.]", plain(value))[0]
    if code in LANGUAGES or not re.fullmatch("[a-z]{2,3}", code):
        return not code
    from babel.localedata import exists  # it takes a while to load

    return exists(code)


def _near_miss(key: str, names: Collection[str]) -> str | None:
    """Find the option that a key was probably meant to be: a slip of the fingers, or another service's word."""
    if (meant := lookalike(key)) in names:
        return meant
    if _FOREIGN.fullmatch(key := key.lower()[:40]):
        return None
    alike = [name for name in names if name[0] == key[0] and abs(len(name) - len(key)) <= max(1, len(name) // 4)]
    return next(iter(get_close_matches(key, alike, 1, 0.74)), None)


def warn(messages: Iterable[str]) -> None:
    """Keep messages for this request's `warning_header`."""
    request.environ.setdefault(_WARNINGS, {}).update(dict.fromkeys(messages))


def warning_header() -> dict[str, str]:
    text = "; ".join(request.environ.get(_WARNINGS, ()))[:_LONGEST_WARNING]
    return {"X-Stomachion-Warning": quote(text, safe=" ,;:'=()?/")} if text else {}


def link(path: str, options: Mapping[str, object] | None = None, absolute: bool = False) -> str:
    """Write a link to one of our own addresses. An option that is None is left out."""
    given = {name: value for name, value in (options or {}).items() if value is not None}
    query = urlencode(given, safe=",/:", quote_via=quote, doseq=True)
    origin = f"{request.scheme}://{own_host()}" if absolute else ""
    return f"{origin}{quote(request.script_root)}/{path}" + (f"?{query}" if query else "")


def own_host() -> str:
    """Find the host that readers see us at. Werkzeug's `request.host` is empty for a name such as my_app."""
    host = canonical_host(request.environ.get("HTTP_HOST") or request.host, request.scheme)
    if not re.fullmatch(r"(?a)([\w.-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?", host):
        raise OptionError(f"the Host header {shown(host)} is not a host name")
    return host


def canonical_host(host: str, scheme: str) -> str:
    """Spell a host in lower-case ASCII, without the scheme's usual port."""
    name, colon, port = normalize("NFC", host.lower()).removesuffix(_USUAL_PORTS.get(scheme, "")).partition(":")
    # Python's "idna" codec follows the old standard, by which straße.de is another host, strasse.de.
    labels = (label if label.isascii() else "xn--" + label.encode("punycode").decode() for label in name.split("."))
    return ".".join(labels) + colon + port
