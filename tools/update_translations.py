"""Bring the .po files into step with the code and the catalogs: add new messages, and drop those no longer used."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

import click
from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po
from jinja2.ext import babel_extract

import stomachion
from stomachion.families import FAMILIES
from stomachion.files import write_whole
from stomachion.options.shared.lettering import LANGUAGES
from stomachion.text.messages import LOCALES, Phrase

PACKAGE = Path(stomachion.__file__).parent
MessageId = str | tuple[str, str]  # the English, or its singular and plural

# A language has one file for each part. A message goes to the first part whose pattern matches where it is used.
PARTS = {
    "names": r"catalog/\w+-figure",
    "pages": r"web/(?!play|embeds)|.*options[/.]",
    "mathematics": r"(families/(?=\w+/)|catalog/)(?!squ|convex|fig|collect|jig|right|tri|rep|tangram|form)",
    "game": r"products/game|web/play",
    "site": r"products/site|web/embeds",
    "sheets": r"products/(poster|worksheet|calendar|book|sheets|cut)",
    "pictures": r"",
}

_KEYWORDS = {"phrase": (1,), "plural": (1, 2)}
_HEADER = """msgid ""
msgstr ""
"Language: {lang}\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: {plural_forms}\\n"

"""


def find_messages() -> dict[MessageId, str]:
    """Every message, with the first module or family that uses it."""
    found: dict[MessageId, str] = {}
    for path in sorted(PACKAGE.rglob("*.py")):
        for _, message, _, _ in extract_from_file("python", path, _KEYWORDS):
            found.setdefault(message, path.relative_to(PACKAGE).as_posix())
    for path in sorted(PACKAGE.glob("web/templates/*.html")):
        for _, message, _, _ in extract_from_file(babel_extract, path, _KEYWORDS, options={"silent": "false"}):
            found.setdefault(message, path.relative_to(PACKAGE).as_posix())
    for name in FAMILIES:
        for text in _words_of_family(name):
            for message in _messages_in(text):
                found.setdefault(message, f"catalog/{name}.jsonl")
    return found


def _words_of_family(name: str) -> Iterator[object]:
    """Some names come from a catalog, so they show only when a group or a named figure is made."""
    family = FAMILIES[name]
    yield from (group.name for group in family.groups)
    for number in sorted({*family.names.values(), *family.sets["first"]}):
        figure = stomachion.figure(name, number)
        yield from (getattr(figure, field, "") for field in ("title", "caption", "description"))


def _messages_in(text: object) -> Iterator[MessageId]:
    if isinstance(text, Phrase):
        yield (text.message, text.plural_message) if text.plural_message else text.message
        for value in text.values.values():
            yield from _messages_in(value)


def read_translations(lang: str) -> list[Message]:
    """The entries of all of a language's files."""
    files = sorted((LOCALES / lang).glob("*.po"))
    return [each for path in files for each in read_po(io.BytesIO(path.read_bytes()), abort_invalid=True) if each.id]


def part_of(place: str) -> str:
    return next(part for part, pattern in PARTS.items() if re.match(pattern, place))


def write_translations(lang: str, part: str, messages: dict[MessageId, str], old: list[Message]) -> int:
    """Write one of a language's files, keeping what `old` has. Returns how many messages are left to translate."""
    new, known = Catalog(lang), {each.id: each for each in old}
    if (main_file := LOCALES / lang / "pictures.po").exists():  # a translator may have simplified Babel's rule
        new.mime_headers = [("Plural-Forms", read_po(io.BytesIO(main_file.read_bytes())).plural_forms)]
    for message, place in messages.items():
        if part_of(place) == part:
            entry = new.add(message, locations=[(place, 0)])
            if kept := known.get(message):
                entry.string, entry.user_comments, entry.flags = kept.string, kept.user_comments, kept.flags
            entry.flags &= {"fuzzy"}  # Babel takes "{across}% across" for a printf format
    body = io.BytesIO()
    write_po(body, new, width=0, omit_header=True, include_lineno=False)
    header = _HEADER.format(lang=lang, plural_forms=new.plural_forms)
    (LOCALES / lang).mkdir(exist_ok=True)
    write_whole(LOCALES / lang / f"{part}.po", (header.encode() + body.getvalue()).rstrip() + b"\n")
    return sum(each.fuzzy or not all(each.string if each.pluralizable else [each.string]) for each in new if each.id)


@click.command(help=__doc__)
def main() -> None:
    messages = find_messages()
    for lang in LANGUAGES:
        if lang != "en":
            old = read_translations(lang)
            left = sum(write_translations(lang, part, messages, old) for part in PARTS)
            print(f"{lang}: {len(messages)} messages, {left} to translate")


if __name__ == "__main__":
    main()
