"""Turns the names that users give to figures and collections into titles and addresses."""

import re
import unicodedata

from stomachion.families import is_built_in
from stomachion.families.names import spelling
from stomachion.options.shared.choosing import LEVELS

# What these mean where a figure's name can stand: a page or a file, a day, or a set.
_TAKEN = {
    *(
        "banner",
        "book",
        "calendar",
        "chosen",
        "cut",
        "export",
        "feed",
        "go",
        "index",
        "new",
        "own",
        "poster",
        "tiles",
        "tour",
    ),
    *("worksheet", "daily", "today", "yesterday", "tomorrow", "random", "all", "first", "distinct", *LEVELS),
}


def title_of(name: str) -> str:
    """Show a name as it was typed, unless it is all in lower case, as a file's name often is."""
    return re.sub("[-_]+", " ", name[0].upper() + name[1:]).strip() or name if name == name.lower() else name


def address_of(name: str) -> str:
    """Make a name fit for a URL. One that would read as a number, a date, a set or a page gets a suffix."""
    letters = re.sub("['’]", "", unicodedata.normalize("NFKC", name).lower())
    words = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in letters).split()
    is_taken = all(word.isdecimal() for word in words) or spelling("-".join(words)) in _TAKEN
    return "-".join([*words, "figure"] if is_taken else words)


def family_name_of(stem: str) -> str:
    """Name a collection after its file, in letters that any file system and URL can hold."""
    letters = unicodedata.normalize("NFKD", stem).lower().encode("ascii", "ignore").decode()
    name = "-".join(re.findall("[a-z0-9]+", letters))[:28].strip("-")
    return f"{name}-collection" if is_built_in(name) else name or "collection"
