"""What people who study the catalogs use."""

import json
from dataclasses import asdict, replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

import stomachion
from stomachion.drawing.poses import upright
from support import run


def test_select_goes_through_a_set_in_order():
    assert [figure.id for figure in stomachion.select("square", ids="9, 1-2")] == [9, 1, 2]
    assert [figure.name for figure in stomachion.select("tangram-figure", ids="cat,swan")] == ["cat", "swan"]
    days = list(stomachion.select("form", dates="2027-02"))
    assert (len(days), days[-1].day, days[-1]) == (28, date(2027, 2, 28), stomachion.figure("form", "2027-02-28"))


def test_a_group_has_a_name_that_is_also_a_set():
    assert stomachion.figure("tangram", 2, group="House") == stomachion.figure("tangram", 2, group=8)
    assert {len(figure.outline) for figure in stomachion.select("form", ids="nonagon")} == {9}
    with pytest.raises(stomachion.OptionError, match="ambiguous"):
        stomachion.figure("form", 1, group="hexagon")


@given(st.integers(1, 17152), st.sampled_from([11, 14]), st.randoms(), st.floats(-50, 50))
def test_identify_finds_any_square_wherever_it_lies(number, count, random, shift):
    pieces = stomachion.figure("square", number, pieces=count).as_dict()["pieces"]
    random.shuffle(pieces)
    moved = [{**piece, "points": [[x + shift, y] for x, y in piece["points"]]} for piece in pieces]
    assert stomachion.identify("square", moved).id == number


@pytest.mark.parametrize(
    ("family", "address"),
    [
        ("tangram", 200),
        ("form", 43000),
        ("tangram-figure", "cat"),
        ("triangle", 30),
        ("reptile", 9),
        ("jigsaw", 40),
        ("heesch", "hex-3"),
    ],
)
def test_identify_finds_a_figure_of_any_flat_family(family, address):
    figure = stomachion.figure(family, address)
    assert stomachion.identify(family, figure.as_dict()["pieces"]) == figure


def test_identify_takes_a_figure_as_it_is_drawn_and_refuses_a_stranger():
    figure = stomachion.figure("tangram", 3)
    assert figure.as_dict()["turn"] == 45
    assert stomachion.identify("tangram", upright(figure).pieces).group == figure.group
    with pytest.raises(stomachion.NotFound):
        stomachion.identify("tangram", figure.pieces[1:])


def test_the_identify_command_reads_a_figure_or_its_pieces(tmp_path):
    document = json.loads(stomachion.render("square", 9000, "json"))
    (tmp_path / "figure.json").write_text(json.dumps(document))
    (tmp_path / "pieces.json").write_text(json.dumps(document["pieces"]))
    for arguments in (["figure.json"], ["square", "pieces.json"]):
        assert run("identify", *arguments, cwd=tmp_path).stdout.startswith(b"square 9000:")


def test_neighbours_are_mutual_and_in_json_too():
    figure = stomachion.figure("square", 9000)
    assert all(9000 in stomachion.figure("square", other).neighbours for other in figure.neighbours)
    assert figure.as_dict()["neighbours"] == list(figure.neighbours) != []


def test_a_figure_that_is_moved_to_a_family_of_ones_own_has_no_neighbours():
    assert replace(stomachion.figure("square", 9000), family="mine").neighbours == ()


@pytest.mark.parametrize("family", ["square", "tangram", "form", "jigsaw", "triangle", "reptile", "tangram-figure"])
def test_a_figure_is_a_dataclass_of_plain_values(family):
    figure = stomachion.figure(family, 3)
    plain = json.loads(json.dumps(asdict(figure)))
    assert [tuple(map(tuple, piece["points"])) for piece in plain["pieces"]] == [each.points for each in figure.pieces]


def test_pieces_that_are_given_new_corners_are_drawn_by_those():
    one, other = (stomachion.figure("square", number) for number in (1, 9000))
    pieces = tuple(replace(old, points=new.points) for old, new in zip(one.pieces, other.pieces, strict=True))
    plain = tuple(stomachion.Piece(each.name, each.points, each.tone) for each in pieces)
    changed, made = (replace(one, pieces=each) for each in (pieces, plain))
    assert stomachion.render(changed, view="exploded") == stomachion.render(made, view="exploded")


def test_pieces_get_their_numbers_whichever_way_their_corners_run():
    figure = stomachion.figure("square", 5)
    pieces = tuple(stomachion.Piece(each.name, each.points[::-1], each.tone) for each in figure.pieces)
    drawn = stomachion.render(replace(figure, pieces=pieces), overlay="numbers")
    assert drawn.count(b"<use") == sum(len(each.name) for each in pieces)


def test_a_pieces_angles_follow_its_points():
    assert sorted(stomachion.figure("tangram", 1).pieces[6].angles) == [45, 45, 135, 135]
    assert stomachion.figure("jigsaw", 1).pieces[0].angles == ()
