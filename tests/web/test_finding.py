"""The menu, the search, and the pages' languages."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stomachion
from stomachion.families import FAMILIES
from stomachion.options.shared.lettering import LANGUAGES
from stomachion.web import create_app
from web.markup import links, main_of

CLIENT = create_app().test_client()


def found(text, **headers):
    page = CLIENT.get("/search", query_string={"q": text}, headers=headers).text
    return [unescape(url) for url in re.findall(r'<li>\s*<a href="([^"]+)"><img', page)]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        *((each, "/tangram-figure/cat") for each in ("cat", " CAT ", "cats", "Katze", "γατα", "ΓΆΤΑ", "tangram cat")),
        *((each, "/tangram-figure/running-man") for each in ("Running man", "running-man", "man running", "runn man")),
        ("letter a", "/tangram-figure/letter-a"),
        ("lozenge", "/tangram/249"),
        ("chair44", "/solid/chair44"),
        ("sphinx", "/reptile/"),
        ("jigsaw", "/jigsaw/"),
        ("square 205", "/square/205"),
        ("No. 17,152", "/square/17152"),
    ],
)
def test_a_search_finds_a_figure_as_people_name_it(text, first):
    assert any(url.startswith(first) for url in found(text)[: 1 if first[-1] != "/" else None])


def test_a_search_shows_every_family_that_has_the_name_or_the_number():
    assert {"/tangram-figure/cat", "/stomachion-figure/cat"} <= set(found("cat"))
    assert {url.split("/")[1] for url in found("205")} == {name for name, each in FAMILIES.items() if each.count >= 205}


def test_a_theme_is_found_by_its_name_and_offered_in_the_gallery_and_the_forms():
    family = FAMILIES["tangram-figure"]
    farm = set(family.sets["farm"])
    assert {family.names[url.split("/")[2]] for url in found("Bauernhof") if url.startswith("/tangram-figure/")} == farm
    for path in ("/tangram-figure/", "/tangram-figure/poster"):
        url = unescape(re.search('href="([^"]+)"[^>]*>Farm<', CLIENT.get(f"{path}?group=people").text)[1])
        shown = re.findall(r'(?:name="pick" value="|id="remove-)(\d+)', CLIENT.get(url).text)
        assert set(map(int, shown)) == farm


def test_a_search_narrows_by_group_and_level():
    family = FAMILIES["tangram-figure"]
    shown = {family.names[url.split("/")[2]] for url in found("easy animals") if url.startswith("/tangram-figure/")}
    assert shown == set(family.sets["animals"]) & set(family.levels["easy"])


@pytest.mark.parametrize(
    ("text", "language"),
    [
        *((each, "en-GB") for each in ("2027-03-04", "4.3.2027", "4/3/2027", "4 March 2027", "March 4th, 2027")),
        *(("3/4/2027", "en-US"), ("4.3.2027", "en-US"), ("4 de marzo de 2027", "en"), ("4 Μαρτίου 2027", "en")),
    ],
)
def test_a_search_by_date_shows_that_days_figures_and_gives_no_puzzle_away(text, language):
    urls = found(text, **{"Accept-Language": language})
    assert {"/square/2027-03-04", "/tangram-figure/2027-03-04?view=silhouette"} <= set(urls)


def test_a_search_says_when_there_is_nothing_and_what_may_be_meant():
    page = CLIENT.get("/search?q=elefhant").text
    assert ("No figure was found" in page, "/search?q=Elephant" in links(page), found("elefhant")) == (True, True, [])


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text(max_size=30) | st.from_regex(r"[0-9٣²]{1,6}([ ./-][0-9]{1,5}){0,3}", fullmatch=True))
def test_any_text_can_be_searched_for(text):
    assert CLIENT.get("/search", query_string={"q": text}).status_code == 200


@pytest.mark.parametrize("path", ["/tangram-figure/1", "/tangram/daily?view=silhouette", "/print", "/search"])
def test_the_menu_names_tasks_and_carries_no_view_and_no_answer(path):
    menu = CLIENT.get(path).text.partition("<header")[2].partition("</header>")[0]
    assert set(links(menu)) == {
        *("/", "/figures", "/print", "/make", "/mathematics", "/play/tangram-figure/daily", "/search", "/favicon.ico")
    }


@pytest.mark.parametrize("path", ["/", "/figures", "/print", "/make", "/mathematics", "/tangram-figure/"])
def test_no_page_of_the_menu_shows_or_leads_to_todays_tangram_solved(path):
    urls = [url for url in links(CLIENT.get(path).text) if re.match(r"/tangram[\w-]*/(daily|calendar\.)", url)]
    assert [url for url in urls if "view=silhouette" not in url] == []


@pytest.mark.parametrize(
    ("accepted", "query", "language"),
    [
        *(
            ("de-AT,en;q=0.5", "", "de"),
            ("pt-BR,fr;q=0.8,en;q=0.7", "", "fr"),
            ("ja", "", "en"),
            ("de;q=0,it", "", "it"),
        ),
        *(("de", "?lang=en", "en"), ("en", "?lang=el", "el"), ("es", "?lang=pt", "es"), ("es", "?lang=de&ui=it", "it")),
    ],
)
def test_a_page_follows_the_browser_unless_lang_is_given_and_its_links_keep_the_language(accepted, query, language):
    headers = {"Accept-Language": accepted, "Accept": "text/html"}
    reply = CLIENT.get(f"/tangram-figure/cat{query}", headers=headers)
    assert "Accept-Language" in reply.vary
    onward = [
        unescape(url) for url in re.findall(r'id="(?:menu-print|next|make-cut|gallery)" href="([^"]+)"', reply.text)
    ]
    for page in (reply, *(CLIENT.get(url, headers=headers) for url in onward)):
        assert f'<html lang="{language}"' in page.text
    assert len(onward) == 4


def test_names_work_in_the_pages_language():
    page = CLIENT.get("/tangram-figure/poster?group=Tiere&ids=Katze,Schwan", headers={"Accept-Language": "de"}).text
    (url,) = (url for url in links(page) if "poster.pdf" in url)
    assert CLIENT.get(url).data == stomachion.poster("tangram-figure", group="animals", ids="cat,swan", lang="de")


def test_pictures_feeds_and_frames_do_not_follow_the_browser():
    for path in ("/square/1.svg?overlay=id", "/square/feed.atom", "/embed/tangram/1"):
        assert CLIENT.get(path, headers={"Accept-Language": "de"}).data == CLIENT.get(path).data


def words_on(path, lang):
    page = CLIENT.get(path, headers={"Accept-Language": lang, "Accept": "text/html"}).text
    page = re.sub(r"<code>.*?</code>|<kbd>.*?</kbd>", "", page)
    said = re.findall(r">([^<]+)<", page) + re.findall(r'(?:aria-label|placeholder|alt)="([^"]+)"', page)
    return {word for text in said for word in re.findall(r"\b[A-Za-z][a-z]{3,}\b", unescape(text))}


@pytest.mark.parametrize(
    "path",
    [
        *("/", "/figures", "/about", "/solid/1", "/tangram-figure/?difficulty=easy", "/search?q=205", "/square/0"),
        *("/tangram-figure/chosen?ids=1,2", "/tangram/1/cut", "/tangram-figure/worksheet?set_size=300"),
        *(f"/tangram-figure/{form}" for form in ("poster", "calendar", "banner", "book")),
    ],
)
def test_a_greek_page_has_no_english(path):
    names = {"English", "Deutsch", "Italiano", "Stomachion", "Tangram", "Bauhaus", "Letter", "Legal", "Tabloid"}
    terms = {"Markdown", "email", "iframe", "Heesch", "Chomp"}
    typed = {"none", "transparent", "tomato", "gold", "Europe", "Athens"}
    assert words_on(path, "el") - names - terms - typed == set()


def test_every_language_is_offered_for_the_same_page():
    offered = re.findall(r'id="language-(\w+)" href="([^"]+)"', CLIENT.get("/tangram/3?palette=dark&lang=de").text)
    assert [(code, parse_qs(urlsplit(unescape(url)).query)) for code, url in offered] == [
        (code, {"palette": ["dark"], "lang": [code]}) for code in LANGUAGES
    ]


def test_a_visitors_text_stays_text_in_the_search():
    page = CLIENT.get("/search", query_string={"q": '"><script>{x}</script>'}).text
    assert ("<script>{x}" in page, "&lt;script&gt;{x}" in main_of(page)) == (False, True)
