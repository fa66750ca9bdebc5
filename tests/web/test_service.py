"""The cache, the headers, and the promise that old links keep working."""

import json
import platform
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from urllib.parse import quote

import pytest
from flask import abort, request
from hypothesis import given, settings
from hypothesis import strategies as st
from werkzeug.test import create_environ, run_wsgi_app

import stomachion
from layout_codes import code_of
from stomachion.errors import StomachionError
from stomachion.families import family_named
from stomachion.formats.svg import number as svg_number
from stomachion.options.config import load_config
from stomachion.options.table import options_about
from stomachion.products.table import PRODUCTS
from stomachion.web import create_app
from stomachion.web.memory import MemoryBudget, MemoryShares
from support import need, pixels


def test_an_owners_hooks_run_for_cached_replies_too():
    app = create_app()
    app.before_request(lambda: None if request.headers.get("Key") else abort(403))

    @app.after_request
    def stamp(reply):
        reply.headers.add("X-Owner", "me")
        return reply

    client = app.test_client()
    for _ in range(3):
        assert client.get("/square/1.png", headers={"Key": "1"}).headers.getlist("X-Owner") == ["me"]
        assert client.get("/square/1.png").status_code == 403


CHOICES = {
    "ids": ["first", "outlines", "1", "1,1", "classic", "1-2"],
    "dates": ["2027-03-01..2027-03-02", "2027-03-02"],
    "text": ["Hi", "none", "Tangram"],
    "title": ["none", "Convex tangrams", "Hi"],
    "refresh": ["2", "3"],
    "view": ["silhouette", "solution", "exploded"],
    "hints": ["0", "1"],
    "overlay": ["id", "date", "numbers"],
    "palette": ["default", "blank"],
    "size": ["512", "120mm"],
    "seed": ["a", "b"],
    "tz": ["UTC", "Asia/Tokyo"],
    "scheme": ["light", "auto"],
    "lang": ["en", "de"],
    "page": ["1", "2"],
    "answers": ["0", "1"],
    "captions": ["0", "1"],
    "task": ["assemble", "outline"],
    "week_start": ["monday", "sunday"],
    "tray": ["0", "1"],
    "kerf": ["0", "0.2"],
}
OPTION = st.sampled_from([(name, value) for name, values in CHOICES.items() for value in values])


@settings(max_examples=25, phases=["generate"])
@given(st.lists(OPTION, max_size=3), st.lists(OPTION, min_size=2, max_size=3))
def test_jobs_with_equal_specs_give_equal_bytes(shared, changes):
    """Each product gets near-identical requests, since those are the ones whose specs may coincide."""
    family, seen = family_named("tangram"), {}
    for product in PRODUCTS.values():
        for options in (dict(shared), *(dict([*shared, change]) for change in changes)):
            typed = [(name, value) for name, value in options.items() if name in options_about(product.topics)]
            if "calendar" in product.topics and "dates" not in options:
                typed.append(("dates", "2027-03-02"))
            try:
                job = product.plan(
                    product.read(family, typed, load_config(), 3 if product.takes_address else None), "svg"
                )
            except StomachionError:
                continue
            job = job.for_page(1) if job.for_page else job
            if (other := seen.setdefault(job.spec, (job, product, typed)))[1:] != (product, typed):
                assert job.run() == other[0].run(), (product.name, typed, other[1].name, other[2])


@pytest.mark.parametrize(
    "paths",
    [
        ("/tangram/poster.svg?ids=first&text=Hi", "/tangram/poster.svg?ids=outlines&text=Hi"),
        ("/tangram/tour.svg", "/tangram/tour.svg?refresh=2"),
        ("/tangram/1.svg?size=120mm", "/tangram/1/cut.svg?size=120mm"),
    ],
)
def test_a_reply_does_not_depend_on_what_was_cached_before(client, paths):
    assert [client.get(path).data for path in paths] == [create_app().test_client().get(path).data for path in paths]


def test_refresh_keeps_a_repeated_option_and_the_density(client):
    header = client.get("/square/1@2x.png?refresh=2&overlay=id&overlay=numbers").headers["Refresh"]
    assert client.get(header.partition("url=")[2]).data == stomachion.render(
        "square", 2, "png", overlay="id,numbers", dpr=2
    )


@pytest.mark.parametrize("path", ["1@2x.png", "1@2X/png", "1%402x.png", "1.png?dpr=2", "classic@2x.png?dpr=2"])
def test_a_density_gives_more_pixels(client, path):
    assert pixels(client.get(f"/square/{path}").data).shape == (1024, 1024, 4)


@pytest.mark.parametrize("path", ["1@9x.png", "1@2x.png?dpr=3", "1@4x.png?size=4096"])
def test_a_density_that_cannot_be_met_is_refused(client, path):
    assert client.get(f"/square/{path}").status_code == 400


@pytest.mark.parametrize(
    "path",
    [
        "/square/1.svg?seed=a",
        "/square/poster.svg?ids=1&seed=a",
        "/embed/square/1?seed=a",
        "/square/1?seed=a",
        "/square/feed.atom?seed=a",
    ],
)
def test_an_idle_option_is_named_in_a_header_each_time(client, path):
    for _ in range(2):
        assert client.get(path).headers["X-Stomachion-Warning"].startswith("seed has no effect")
    assert "X-Stomachion-Warning" not in client.get(path.replace("seed=a", "")).headers


@pytest.mark.parametrize(
    ("ours", "linked", "pasted"),
    [
        ("http://my_app:8000", "http://my_app:8000", "http://MY_APP:8000"),
        ("https://xn--strae-oqa.de", "https://xn--strae-oqa.de", "https://Straße.de"),
        ("https://xn--bcher-kva.example", "https://xn--bcher-kva.example", "https://bücher.example:443"),
        ("https://example.org:443", "https://example.org", "https://example.org:443"),
        ("http://[::1]:81", "http://[::1]:81", "http://[::1]:81"),
    ],
)
@pytest.mark.parametrize("is_configured", [False, True])
def test_links_and_oembed_work_on_any_host(config_file, ours, linked, pasted, is_configured):
    app = create_app(config_file(f'public_url = "{ours}"' * is_configured))
    scheme, host = ours.split("://")
    arrival = {} if is_configured else {"HTTP_HOST": host, "wsgi.url_scheme": scheme}

    def get(path):  # Werkzeug's test client itself fails on some of these hosts
        return b"".join(run_wsgi_app(app, create_environ(path) | arrival)[0]).decode()

    assert f"{linked}/square/1.svg" in get("/square/1")
    for origin in (linked, pasted):
        assert json.loads(get(f"/oembed?url={quote(origin)}/square/1"))["url"].startswith(f"{linked}/square/1.png")


def test_a_host_header_that_is_no_host_never_reaches_a_link(client):
    assert client.get("/square/1", environ_overrides={"HTTP_HOST": 'a"b/c'}).status_code == 400


@pytest.mark.parametrize("path", ["yesterday.svg", "yesterday/png", "yesterday/cut.svg", "yesterday/feed.atom"])
def test_yesterday_lasts_until_local_midnight(client, set_clock, path):
    set_clock("2027-03-14T14:59:00+00:00")
    before = client.get(f"/tangram/{path}?tz=Asia/Tokyo")
    assert before.cache_control.max_age == 60
    set_clock("2027-03-14T15:00:00+00:00")
    assert client.get(f"/tangram/{path}?tz=Asia/Tokyo").data != before.data


def test_yesterday_moves_on_in_pages_and_oembed(client, set_clock):
    set_clock("2027-03-14T15:00:00+00:00")
    for path in ("/tangram/yesterday", "/embed/tangram/yesterday"):
        assert 'src="/tangram/2027-03-14.svg"' in client.get(f"{path}?tz=Asia/Tokyo").text
    assert "/embed/tangram/yesterday" in client.get("/oembed?url=http://localhost/tangram/yesterday").json["html"]


def test_a_figure_of_ones_own_works_on_every_route(client):
    query = f"?layout={code_of(stomachion.figure('tangram-figure', 'cat'))}"
    for path in ("own.png", "own/cut.dxf", "worksheet.pdf", "worksheet", "poster"):
        assert client.get(f"/tangram/{path}{query}").status_code == 200
    for path in ("/tangram/own", "/embed/tangram/own"):
        assert f'src="/tangram/own.svg{query}"' in client.get(path + query).text
        assert client.get(path + query[:-1]).status_code == client.get(path).status_code == 400
    answer = client.get(f"/oembed?url={quote('http://localhost/tangram/own' + query)}").json
    assert pixels(client.get(answer["url"]).data).shape == (answer["height"], answer["width"], 4)


@pytest.mark.parametrize("accept", ["*/*", "text/html"])
def test_messages_give_a_visitor_no_advice_about_the_server(client, accept):
    reply = client.get("/square/poster.pdf?ids=1&title=\N{PARTY POPPER}", headers={"Accept": accept})
    assert (reply.status_code, "U+1F389" in reply.text, "config" in reply.text) == (400, True, False)


def test_jobs_that_are_slow_to_plan_wait_their_turn(client):
    shared = client.application.extensions["stomachion"]
    while shared._admitted.acquire(blocking=False):  # as if heavy jobs held every place
        pass
    statuses = {"/solid/poster.svg?ids=2": 503, "/solid/poster": 503, "/solid/1": 200}
    statuses |= {"/tangram/1/cut.svg?bed=a4": 503, "/tangram/1/cut?bed=a4": 503, "/tangram/1/cut": 200}
    assert {path: client.get(path).status_code for path in statuses} == statuses
    assert client.get("/tangram/worksheet").status_code == 200


@pytest.mark.parametrize(
    ("query", "dpr"), [("lang=", 1), ("lang=ja", 1), ("lang=pt-BR", 1), ("dpr=1.5", 2), ("dpr=2.0", 2)]
)
def test_values_that_plug_ins_and_cdns_add_do_not_break_a_link(client, query, dpr):
    reply = client.get(f"/square/1.png?size=64&{query}")
    assert reply.data == stomachion.render("square", 1, "png", size=64, dpr=dpr)
    assert ("X-Stomachion-Warning" in reply.headers) == query.startswith("lang")


def test_a_calendar_with_no_dates_expires_at_midnight(client, set_clock):
    set_clock("2027-10-31T23:59:00+00:00")
    before = client.get("/tangram/calendar.svg")
    set_clock("2027-11-01T00:00:00+00:00")
    assert (before.cache_control.max_age, before.data != client.get("/tangram/calendar.svg").data) == (60, True)


def test_caches_are_emptied_only_when_a_job_would_pass_the_memory_budget_and_not_over_and_over():
    need(platform.libc_ver()[0] == "glibc", "glibc")
    before, emptied = stomachion.render("square", 9, "png", text="Hi"), []
    budget = MemoryBudget(100_000, lambda: emptied.append(1))
    budget.make_room(50)
    assert (emptied, svg_number(0.5), svg_number.cache_info().currsize > 0) == ([], "0.5", True)
    for _ in range(3):
        budget.make_room(200_000)
    assert (emptied, svg_number.cache_info().currsize) == ([1], 0)
    assert stomachion.render("square", 9, "png", text="Hi") == before


def test_a_job_waits_only_while_its_memory_would_not_fit_beside_the_others():
    shares = MemoryShares(69)

    def total_with(megabytes):
        with shares.take(megabytes) as total:
            return total

    with ThreadPoolExecutor() as pool:
        with shares.take(60):
            large, small = pool.submit(total_with, 25), pool.submit(total_with, 4)
            assert small.result(timeout=30) == 64
            assert not large.done()
        assert large.result(timeout=30) == 25
    assert total_with(500) == 500


def test_a_light_job_that_waits_for_memory_holds_up_no_small_picture(client, monkeypatch):
    shares, waiting = client.application.extensions["stomachion"]._shares, Event()
    take = shares.take

    def status_of(size):
        return client.application.test_client().get(f"/square/1.png?size={size}").status_code

    with ThreadPoolExecutor() as pool:
        with take(60):  # as if the largest job were running
            monkeypatch.setattr(shares, "take", lambda megabytes: waiting.set() or take(megabytes))
            large = pool.submit(status_of, 1000)
            assert waiting.wait(30)
            assert pool.submit(status_of, 800).result(timeout=30) == 200
            assert not large.done()
        assert large.result(timeout=30) == 200


def test_caches_are_emptied_again_after_they_were_emptied_beside_a_large_job(monkeypatch):
    need(platform.libc_ver()[0] == "glibc", "glibc")
    emptied, resident = [], [60]
    monkeypatch.setattr("stomachion.web.memory._resident_megabytes", lambda: resident[0])
    budget = MemoryBudget(226, lambda: emptied.append(resident[0]))
    for resident[0], job in ((240, 65), (180, 5), (205, 60)):
        budget.make_room(job)
    assert emptied == [240, 205]


def test_the_memory_of_a_site_that_mounts_the_app_is_not_counted(monkeypatch):
    need(platform.libc_ver()[0] == "glibc", "glibc")
    emptied, resident = [], [900]
    monkeypatch.setattr("stomachion.web.memory._resident_megabytes", lambda: resident[0])
    budget = MemoryBudget(250, lambda: emptied.append(resident[0]))
    for resident[0] in (900, 1000, 1100):
        budget.make_room(50)
    assert emptied == [1100]
