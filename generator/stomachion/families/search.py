"""Reads what someone searches for, in any of our languages, and finds the figures that it means."""

import re
import unicodedata
from datetime import date
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from babel.dates import get_month_names

from stomachion.families.family import Family
from stomachion.families.names import LEVEL_NAMES
from stomachion.options.shared.lettering import LANGUAGES
from stomachion.text.messages import translate

Words = tuple[str, ...]

_SHORTEST_PREFIX = 3
_NUMBER_WORDS = frozenset({"no", "nr", "n", "o", "num", "number", "numero", "nummer", "αρ", "id"})


class Index(NamedTuple):
    about: frozenset[str]  # the words of the family's own names
    names: dict[Words, list[int]]  # each name in each language, and the ids that have it
    in_names: dict[str, set[int]]  # the ids that have a word in a name
    in_sets: dict[str, set[int]]  # the ids whose group, level or theme has a word in its name


def words_of(text: str) -> Words:
    """Split text into words and numbers, without case or accents."""
    bare = "".join(sign for sign in unicodedata.normalize("NFKD", text).casefold() if not unicodedata.combining(sign))
    bare = re.sub(r"(?<=\d)[,. '](?=\d{3}(?!\d))", "", bare)  # as in 17,152
    return tuple(re.findall(r"[0-9]+|[^\W\d_]+", bare))


def matches(family: Family, words: Words) -> list[int]:
    """List the ids that fit every word, whole names first. A word may name the family, as in "tangram cat"."""
    index = _index(family)
    exact = index.names.get(words, [])
    rest = [word for word in words if word not in _NUMBER_WORDS and word not in index.about]
    if len(rest) == 1 and rest[0].isdigit():
        number = int(rest[0])
        return list(dict.fromkeys([*exact, *([number] if 1 <= number <= family.count else [])]))
    fitting = [_ids_with(word, index) for word in words]
    needed = [ids for word, ids in zip(words, fitting, strict=True) if word not in index.about]
    if not needed:  # such as "square", which is a family's noun and a tangram's name
        return list(exact)
    found = set.intersection(*needed)
    whole = [number for number in sorted(found) if all(number in index.in_names.get(word, ()) for word in rest)]
    return list(dict.fromkeys([*exact, *whole, *sorted(found)]))


def is_about(family: Family, words: Words) -> bool:
    """Tell whether the words name the family itself."""
    about = _index(family).about
    return all(any(_begins(known, word) for known in about) for word in words)


def nearest_name(families: list[Family], words: Words, lang: str) -> str:
    """Find the name of a figure or a group that misspelt words are closest to, or return an empty string."""
    names = [name for each in families for name in (*each.labels.values(), *(group.name for group in each.groups))]
    known = {" ".join(words_of(said)): said for said in {translate(name, lang) for name in names}}
    return next((known[each] for each in get_close_matches(" ".join(words), sorted(known), 1, 0.75)), "")


def day_in(text: str, month_first: bool) -> date | None:
    """Read a date such as 2027-03-14, 14.3.2027 or "14 March 2027", with the month in any of our languages."""
    words = words_of(re.sub("[., ]", "/", text))  # none of these parts thousands here
    numbers = [int(word) for word in words if word.isdigit() and len(word) <= 4]
    months = [_months()[word] for word in words if word in _months()]
    if len(numbers) == 2 and months:
        day, month, year = min(numbers), months[0], max(numbers)
    elif len(numbers) == len(words) == 3:
        day, month, year = reversed(numbers) if numbers[0] > 31 else numbers
        if numbers[0] <= 31 and (month > 12 or (month_first and day <= 12 and "." not in text)):
            day, month = month, day
    else:
        return None
    try:
        return date(year, month, day) if year > 99 else None
    except ValueError:
        return None


def _begins(known: str, word: str) -> bool:
    """Tell whether a typed word is a known one, the start of one, or its plural."""
    if word.isdigit() or min(len(word), len(known)) < _SHORTEST_PREFIX:
        return known == word
    return known.startswith(word) or word in (f"{known}s", f"{known}es", f"{known}n", f"{known}e")


def _ids_with(word: str, index: Index) -> set[int]:
    """Find the ids that have the word. Only if none has it do the words that begin with it count."""
    tables = (index.in_names, index.in_sets)
    whole = set().union(*(table.get(word, ()) for table in tables))
    return whole or set().union(*(ids for table in tables for known, ids in table.items() if _begins(known, word)))


@lru_cache(maxsize=64)
def _index(family: Family) -> Index:
    def spellings(text: str) -> set[Words]:
        return {words_of(translate(text, lang)) for lang in LANGUAGES}

    named = [(words_of(name), number) for name, number in family.names.items()]
    if family.has_names:
        named += [(each, n) for n, label in family.labels.items() for each in spellings(label)]
    else:  # a group's first figure stands for it, as with the tangram's house
        named += [(each, group.ids[0]) for group in family.groups if group.ids for each in spellings(group.name)]
    about = {word for text in (family.name, family.title, family.noun) for each in spellings(text) for word in each}
    index = Index(frozenset(about), {}, {}, {})
    for words, number in dict.fromkeys(named):
        index.names.setdefault(words, []).append(number)
        for word in words:
            index.in_names.setdefault(word, set()).add(number)
    sets = [(label, family.levels.get(level, ())) for level, label in LEVEL_NAMES.items()]
    sets += [(label, family.sets[name]) for name, label in family.themes.items()]
    for label, ids in [*sets, *((group.name, group.ids) for group in family.groups if family.has_names)]:
        for word in {word for each in spellings(label) for word in each}:
            index.in_sets.setdefault(word, set()).update(ids)
    return index


@lru_cache(maxsize=1)
def _months() -> dict[str, int]:
    return {
        "".join(words_of(name)): number
        for lang in LANGUAGES
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")
        for number, name in get_month_names(width, context, lang).items()
    }
