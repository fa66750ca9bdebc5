"""What the forms offer and say, read from the pages as they are served."""

import re
from html import unescape

import pytest

import stomachion
from stomachion.families import FAMILIES
from stomachion.options.table import prompt_of
from stomachion.products.table import CUT, PICTURE
from stomachion.text.messages import Phrase
from stomachion.web import create_app
from stomachion.web.pages.layouts import FORMS
from web.markup import links, main_of

CLIENT = create_app().test_client()


def page_at(path):
    return CLIENT.get(path, headers={"Accept": "text/html"}, follow_redirects=True).text


def href(page, id):
    return unescape(re.search(f'id="{id}"[^>]* href="([^"]+)"', page)[1])


def chosen(page):
    return [int(number) for number in re.findall(r'id="remove-(\d+)-', page)]


@pytest.mark.parametrize(
    "product", dict.fromkeys([PICTURE, CUT, *(form.product for form in FORMS.values())]), ids=lambda each: each.name
)
def test_every_field_and_choice_has_words_of_the_forms_own(product):
    for name, option in product.options().items():
        if name not in ("layout", "page", "icc"):
            words = prompt_of(name, product.name)
            assert isinstance(words.label, Phrase), name
            if option.control in ("choice", "choices") and name not in ("lang", "week_start"):
                assert set(option.choices) <= set(words.choices), name


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("/square/1?size=9000", "Use a value from 16 to 4096."),
        ("/square/1?colors=red,tael", "“tael” is not a colour."),
        ("/square/1?text=" + "a" * 201, "Use at most 200 characters."),
        ("/square/1?text=%F0%93%80%80", "This site’s fonts do not have"),
        ("/square/1?tz=Europe/Rom", "Did you mean Europe/Rome?"),
        ("/square/poster?crop_marks=2", "“2” is not understood."),
        ("/square/poster?ids=9-3", "Did you mean 3-9?"),
        ("/square/poster?paper=a11", "Give a width and a height"),
        ("/square/poster?ids=all", "This site takes up to 2144 figures"),
        ("/square/poster?ids=1&margin=200", "The margins leave no room"),
        ("/square/poster?ids=1&columns=300", "That does not fit on the paper."),
        ("/tangram/poster?ids=300", "The numbers go from 1 to 256."),
        ("/tangram/poster?dates=March", "“March” is not understood."),
        ("/tangram/poster?dates=2027&count=3", "Give either a number of figures or dates"),
        ("/tangram-figure/poster?ids=swann", "There is no figure called “swann” here. Did you mean swan?"),
        ("/tangram-figure/poster?ids=cat,boat&group=animals", "“Boat” is not in the chosen group"),
        ("/tangram-figure/poster?ids=cat&without=cat", "No figure fits"),
        ("/tangram-figure/poster?ids=cat,swan&count=3", "Only 2 figures fit"),
        ("/tangram-figure/banner?words=a*b", "There is no figure for *."),
        ("/tangram-figure/banner?words=Zoë", "have no accents"),
        ("/tangram/worksheet?hints=9", "one piece is kept back"),
        ("/tangram/calendar?answers=0&dates=2027-03", "“Answers” changes nothing here."),
        ("/triangle/worksheet?task=areas&ids=60", "Areas need pieces"),
        ("/tangram/chosen?ids=all&size=4096", "one file holds up to"),
        ("/tangram/book?ids=1-4&gutter=2", "“Margin at the binding” is not what"),
        ("/square/book?ids=1-4&chapters=group", "cannot be sorted"),
        ("/tangram/worksheet?per_page=12", "very small to cut out"),
        ("/tangram/classic/cut?size=300&tray=1&bed=220x220mm", "too large for the bed"),
        ("/tangram/1?view=silhouette&overlay=numbers", "“Labels” changes nothing here."),
        ("/reptile/1?depth=16", "more than this site can draw"),
    ],
    ids=lambda value: value[:40],
)
def test_a_message_is_written_for_the_form(path, said):
    assert said in unescape(main_of(page_at(path)))


def test_each_way_out_mends_outlines_that_are_too_large():
    page = page_at("/tangram-figure/worksheet?ids=cat,swan,boat&task=outline&set_size=125")
    ways = re.findall(r'id="(way-\w+)"', page)
    assert {"way-set_size", "way-paper"} <= set(ways)
    for way in ways:
        assert CLIENT.get(href(page_at(href(page, way)), "download-pdf")).data.startswith(b"%PDF")


def test_a_job_over_the_limits_offers_a_smaller_one_that_works():
    poster = page_at("/tangram/poster?ids=1&paper=a0")
    assert ("notice" in poster, CLIENT.get(href(poster, "download-png")).status_code) == (False, 200)
    fewer = page_at(href(page_at("/tangram/chosen?ids=1-60&size=2000"), "way-count"))
    assert CLIENT.get(href(fewer, "download-zip")).data.startswith(b"PK")


def test_twelve_easy_animals_are_three_controls_and_come_from_the_gallery_with_its_filters():
    sets = FAMILIES["tangram-figure"].sets
    easy_animals = [number for number in sets["animals"] if number in sets["easy"]]
    gallery = page_at("/tangram-figure/?group=animals&difficulty=easy")
    for form in ("poster", "worksheet"):
        url = href(gallery, f"make-{form}")
        assert chosen(page_at(url)) == easy_animals
        page = page_at(url + "&count=12")
        assert chosen(page) == easy_animals[:12]
        others = chosen(page_at(href(page, "reshuffle")))
        assert (len(others), set(others) <= set(easy_animals), others == easy_animals[:12]) == (12, True, False)


def test_removing_one_figure_of_a_drawn_set_keeps_the_others():
    url = "/tangram-figure/poster?group=things&difficulty=easy&count=4&seed=7"
    first, *rest = chosen(page_at(url))
    assert chosen(page_at(f"{url}&arrange=remove-{first}-1")) == rest
    assert chosen(page_at("/square/poster?ids=5,7,5&arrange=earlier-5-2")) == [5, 5, 7]


def test_a_calendar_shows_the_figures_that_its_days_draw_on_and_keeps_its_dates():
    page = page_at("/tangram/calendar?ids=5,9,2&dates=2027-03&arrange=remove-9-1")
    assert chosen(page) == [5, 2]
    assert CLIENT.get(href(page, "download-pdf")).data == stomachion.calendar("tangram", "2027-03", ids="5,2")


def test_a_calendars_month_and_first_weekday_are_chosen_from_lists(set_clock):
    set_clock("2027-11-14T12:00:00+00:00")
    offered = dict(
        re.findall(r'<option value="([^"]*)"[^>]*>([^<]*)', page_at("/tangram/calendar?lang=de&dates=2027-03"))
    )
    assert [offered[each] for each in ("2028", "2027-11", "2028-10", "saturday")] == [
        "2028",
        "November 2027",
        "Oktober 2028",
        "Samstag",
    ]
    assert (
        CLIENT.get("/tangram/calendar", query_string={"dates": prompt_of("dates", "calendar").other[1]}).status_code
        == 200
    )


def test_during_a_tour_the_title_the_downloads_and_the_line_are_the_tours():
    page = page_at("/square/205?play=slow")
    assert "<h1>The Stomachion: a tour</h1>" in page
    files = [unescape(url) for url in re.findall(r'href="([^"]+)" download', page)]
    assert files
    assert all(url.startswith("/square/tour.") for url in files)
    assert "/square/tour.svg" in re.search('id="fixed-html" value="([^"]+)"', page)[1]


def test_todays_silhouette_keeps_its_name_secret(set_clock):
    set_clock("2027-03-14T12:00:00+00:00")
    title = stomachion.figure("stomachion-figure", "daily").title
    assert title in page_at("/stomachion-figure/daily")
    assert title not in page_at("/stomachion-figure/daily?view=silhouette")


def test_no_field_that_changes_the_picture_is_in_a_closed_panel():
    assert re.search('<details id="more" *>', page_at("/square/1?palette=dark"))
    assert re.search('<details id="more" open', page_at("/square/1?grid=1"))
    assert all("<details" not in page_at(f"/tangram-figure/{form}") for form in FORMS)


@pytest.mark.parametrize(
    ("look", "mat"), [("palette=dark", "dark"), ("text_color=white", "dark"), ("scheme=dark&text_color=navy", "light")]
)
def test_a_caption_on_a_transparent_background_has_a_mat_that_it_can_be_read_on(look, mat):
    assert f'class="mat {mat}"' in page_at(f"/square/1?background=transparent&text=Hi&{look}")


def test_a_banner_is_made_from_the_words_as_typed():
    page = page_at("/tangram-figure/banner?words=Happy+Birthday+Max")
    assert CLIENT.get(href(page, "download-pdf")).data == stomachion.poster(
        "tangram-figure", words="Happy Birthday Max"
    )
    assert "words=" not in href(page_at(href(page, "make-poster")), "download-pdf")


def test_a_book_has_its_pages_and_its_cover_whichever_is_previewed():
    page = page_at("/tangram-figure/book?ids=cat,swan&paper=6x9in&author=Ada&cover=1")
    for id, cover in (("download-pdf", False), ("download-cover", True)):
        made = stomachion.book("tangram-figure", ids="cat,swan", paper="6x9in", author="Ada", cover=cover)
        assert CLIENT.get(href(page, id)).data == made


@pytest.mark.parametrize(("kind", "bed"), [("dxf", "200x200mm"), ("stl", "200x200mm")])
def test_a_cut_that_needs_several_beds_has_a_download_for_each(kind, bed):
    page = page_at(f"/tangram/classic/cut?size=150&tray=1&kerf=0.2&bed={bed}&format={kind}")
    urls = [unescape(url) for url in re.findall(r'href="([^"]+)" download', page)]
    replies = [CLIENT.get(url) for url in urls]
    assert len({reply.data for reply in replies}) == int(replies[0].headers["X-Stomachion-Pages"]) > 1


def test_the_cut_form_shows_only_the_fields_that_its_kind_of_file_uses():
    def hidden(query):
        return set(re.findall(r'id="field-(\w+)" hidden', page_at(f"/tangram/1/cut?{query}")))

    assert hidden("") & {"kerf", "thickness", "clearance"} == {"thickness", "clearance"}
    assert hidden("format=stl&tray=1") & {"kerf", "thickness", "clearance", "text"} == {"kerf", "text"}


def test_a_label_is_offered_only_where_the_family_draws_it_or_it_has_been_asked_for():
    offered = {"/square/poster": True, "/tangram/poster": False, "/tangram/poster?overlay=move": True}
    assert {path: 'id="option-overlay-move"' in page_at(path) for path in offered} == offered


def test_a_preview_in_black_ink_is_grey_and_no_note_blames_the_preview_for_the_pdf():
    assert "ink=black" in re.search('id="preview" src="([^"]+)"', page_at("/tangram/poster?ink=black"))[1]
    assert "changes nothing" not in page_at("/tangram/poster?ink=cmyk&dpi=100")


def test_a_refused_address_offers_the_page_without_the_fault():
    assert href(page_at("/square/1?size=9000&palette=dark"), "mended") == "/square/1?palette=dark"
    assert all(url.startswith("/") and not url.startswith("//") for url in links(page_at("/x//y.example/a/b?size=1")))
