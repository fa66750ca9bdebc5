"""Every message has a translation, and no English reaches a picture, a sheet or the game in another language."""

import html
import json
import re
import runpy
from datetime import date
from functools import cache

import pytest
from babel import Locale

import stomachion
from stomachion.families import FAMILIES
from stomachion.options.shared.lettering import LANGUAGES
from stomachion.text import fonts
from stomachion.text.messages import LOCALES, Amount, phrase, plural, translate
from support import ROOT

TOOL = runpy.run_path(ROOT / "tools/update_translations.py")
OTHER_LANGUAGES = [lang for lang in LANGUAGES if lang != "en"]
ADVICE = "run tools/update_translations.py, then fill in the .po files"
PLACEHOLDER = re.compile(r"\{\w*\}?|\}")
KEYS = {"ctrl", "shift", "delete", "enter"}  # as Greek keyboards have them

messages = cache(TOOL["find_messages"])


@cache
def entries(lang):
    return TOOL["read_translations"](lang)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def words_in(text):
    return set(re.findall(r"[^\W\d_]{3,}", PLACEHOLDER.sub(" ", text).lower()))


@cache
def vocabulary(lang):
    """The words of a language's translations, months and weekdays."""
    locale = Locale(lang)
    tables = [*locale.months.values(), *locale.days.values()]
    dates = [name for table in tables for width in ("wide", "abbreviated") for name in table[width].values()]
    return words_in(" ".join([*dates, *(form for entry in entries(lang) for form in forms(entry.string))]))


def test_each_language_has_a_folder_and_each_folder_a_language():
    assert sorted(path.stem for path in LOCALES.iterdir()) == sorted(OTHER_LANGUAGES)


@pytest.mark.parametrize("lang", OTHER_LANGUAGES)
def test_no_message_is_missing_untranslated_or_stale(lang):
    done = {entry.id for entry in entries(lang) if all(forms(entry.string)) and not entry.fuzzy}
    assert set(messages()) - done == set(), ADVICE
    assert {entry.id for entry in entries(lang)} - set(messages()) == set(), ADVICE


@pytest.mark.parametrize("lang", OTHER_LANGUAGES)
def test_a_translation_has_the_placeholders_of_the_english(lang):
    for entry in entries(lang):
        singular, general = (sorted(PLACEHOLDER.findall(forms(entry.id)[at])) for at in (0, -1))
        first, *others = (sorted(PLACEHOLDER.findall(form)) for form in forms(entry.string))
        assert first in (singular, general), entry.id
        assert others == [general] * len(others), entry.id


@pytest.mark.parametrize("lang", OTHER_LANGUAGES)
def test_no_sentence_is_just_a_copy_of_the_english(lang):
    most_words = 0 if lang == "el" else 1  # one word, such as "Tangram", may well be the same
    copies = [form for entry in entries(lang) for form in forms(entry.string) if form in forms(entry.id)]
    assert [form for form in copies if len(words_in(form) - KEYS) > most_words] == []


@pytest.mark.parametrize("lang", OTHER_LANGUAGES)
def test_the_built_in_fonts_draw_every_translation(lang):
    letters = {letter for entry in entries(lang) for letter in "".join(forms(entry.string))}
    assert all(fonts.shaped(letter).width for letter in letters | set(translate(Amount(1000), lang)))


@pytest.mark.parametrize("lang", OTHER_LANGUAGES)
def test_a_po_file_holds_no_line_numbers_dates_or_names(lang):
    text = "".join(path.read_text("utf-8") for path in (LOCALES / lang).iterdir())
    assert text and not re.search(r"\.py:\d|-Date:|Last-Translator|Language-Team", text)


def test_the_tool_finds_messages_in_the_code_and_in_the_catalogs():
    assert {"Answer key", ("{count} piece", "{count} pieces"), "Running man", "Boar", "sphinx"} <= set(messages())


def test_the_tool_keeps_translations_adds_new_messages_and_drops_old_ones(tmp_path, monkeypatch):
    old, write = TOOL["read_translations"]("de"), TOOL["write_translations"]
    monkeypatch.setitem(write.__globals__, "LOCALES", tmp_path)
    assert write("de", "pictures", {"Cat": "a.py", "Yak": "a.py", ("{count} yak", "{count} yaks"): "b.py"}, old) == 2
    written = {entry.id: entry.string for entry in TOOL["read_translations"]("de")}
    assert written == {"Cat": "Katze", "Yak": "", ("{count} yak", "{count} yaks"): ("", "")}


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        (date(2027, 3, 14), "de", "14. März 2027"),
        (date(2027, 3, 14), "el", "14 Μαρτίου 2027"),
        (date(2027, 3, 1), "fr", "1er mars 2027"),
        (Amount(17152), "it", "17.152"),
        (0.5, "es", "0,5"),
        (phrase("No. {id}", id=17152), "de", "Nr.\xa017152"),
        (plural("{count} piece", "{count} pieces", 0), "fr", "0 pièce"),
        (plural("{count} piece", "{count} pieces", 0), "it", "0 pezzi"),
        (phrase("{noun} {id}: {name}", noun=phrase("Tangram"), id=5, name=phrase("house")), "el", "Τάνγκραμ 5: σπίτι"),
        ("Cat", "de", "Cat"),
    ],
)
def test_dates_numbers_and_plurals_follow_the_language_and_users_text_does_not(text, lang, expected):
    assert translate(text, lang) == expected


@pytest.fixture
def shaped_text(monkeypatch):
    """Every line of text that is drawn."""
    seen, shape = [], fonts.shaped
    monkeypatch.setattr(fonts, "shaped", lambda text, *more: seen.append(text) or shape(text, *more))
    return seen


def foreign_words(texts, lang):
    words = words_in(" ".join(texts))
    assert words
    # A jigsaw piece's edges have a code in letters, which is an address and not a word.
    return {word for word in words - vocabulary(lang) if word not in FAMILIES["jigsaw"].names}


SHEETS = [
    "/square/daily.svg?overlay=id,date,numbers,areas,angles",
    "/tangram/1.svg?view=silhouette&hints=2",
    "/square/tour.svg?ids=1-2&overlay=id",
    "/square/1/cut.svg?overlay=id,numbers&tray=1",
    "/square/poster.pdf?ids=series-1&page=1",
    "/tangram/poster.pdf?ids=outlines",
    "/tangram/poster.pdf?group=house",
    "/tangram-figure/poster.pdf?ids=word-ada&overlay=id",
    "/tangram-figure/poster.pdf?ids=cat,letter-a,digit-1,1000",
    "/tangram-figure/poster.pdf?dates=2027-03-01..2027-03-03",
    "/square/worksheet.pdf?ids=1&hints=3&key=1",
    "/tangram-figure/worksheet.pdf?ids=cat,swan&key=1&set_size=80mm",
    "/tangram-figure/worksheet.pdf?ids=cat,swan&task=outline&per_page=2&key=1",
    "/tangram/worksheet.pdf?ids=1&task=outline&hints=1",
    "/square/worksheet.pdf?ids=1-2&task=areas&key=1",
    "/stomachion-figure/worksheet.pdf?ids=1-2&task=cards",
    "/reptile/worksheet.pdf?ids=sphinx",
    "/tangram-figure/calendar.pdf?dates=2027-03&view=silhouette&key=1",
    "/tangram/calendar.pdf?dates=2027-03-30..2027-04-02&per_page=12&overlay=id",
]


@pytest.mark.parametrize("lang", ["de", "el"])
@pytest.mark.parametrize("url", SHEETS)
def test_a_sheet_has_no_english(client, shaped_text, url, lang):
    reply = client.get(f"{url}&lang={lang}")
    assert reply.status_code == 200, reply.text
    described = re.findall(r"<(?:title|desc)>(.*?)<", reply.text) if ".svg" in url else []
    assert foreign_words(shaped_text + described, lang) == set()


@pytest.mark.parametrize("lang", ["de", "el"])
@pytest.mark.parametrize("name", FAMILIES)
def test_a_familys_poster_and_pictures_have_no_english(shaped_text, name, lang):
    firsts = FAMILIES[name].sets["first"][:6]
    drawings = [stomachion.render(name, number, lang=lang) for number in firsts]
    drawings.append(stomachion.poster(name, "svg", ids=",".join(map(str, firsts)), lang=lang))
    described = re.findall(r"<(?:title|desc)>(.*?)<", b"".join(drawings).decode())
    assert foreign_words(shaped_text + described, lang) == set()


@pytest.mark.parametrize("lang", ["de", "el"])
@pytest.mark.parametrize("url", ["/play/tangram-figure/daily", "/play/square/1", "/play/tangram/new"])
def test_the_play_page_has_no_english(client, url, lang):
    page = client.get(f"{url}?lang={lang}").text
    settings = json.loads(re.search(r'id="settings">(.*?)</script>', page)[1])
    shown = re.sub(r"(?s)<(script|style).*?</\1>|<[^>]*>", " ", page)
    labels = re.findall(r'(?:title|aria-label|alt)="(.*?)"', page)
    spoken = [*settings["words"].values(), *(piece["words"] for piece in settings["puzzle"]["pieces"])]
    # The project's name, and what keyboards and file formats are called everywhere.
    names = {"stomachion", "tab", "svg", "png", "pdf", "dxf", "json"}
    assert f'<html lang="{lang}"' in page
    assert foreign_words([html.unescape(text) for text in (shown, *labels, *spoken)], lang) - names == set()
