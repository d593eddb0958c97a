from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from _livemines_core import view
from _livemines_core.deal import deal
from _livemines_core.events import ACTIONS, KIND_OF_ACTION, Event, Header, Kind, unpack_event
from _livemines_core.game import apply, begin
from _livemines_core.layout import Layout
from _livemines_core.levels import Size
from _livemines_core.result import result_of
from _livemines_core.stats import difficulty
from tests.core.naive import NaiveGame


def game_on(*rows, **header):
    layout = Layout.from_rows(rows)
    fields = {"id": "g", "owner": "p", "created_at": 0, "level": "custom", "size": layout.size}
    return begin(Header(format=1, bitmap=layout.bitmap().hex(), **fields, **header))


def undealt(size):
    return begin(Header(format=1, id="g", owner="p", created_at=0, level="custom", size=size))


def play(game, *moves, step=100):
    for action, x, y in moves:
        game = apply(game, Event(KIND_OF_ACTION[action], game.at + step, 0, x, y))
    return game


@st.composite
def layouts(draw):
    width, height = draw(st.integers(2, 8)), draw(st.integers(1, 6))
    cells = width * height
    mines = draw(st.sets(st.integers(0, cells - 1), min_size=1, max_size=max(1, cells // 4)))
    return ["".join(".*"[y * width + x in mines] for x in range(width)) for y in range(height)]


@given(layouts(), st.randoms(use_true_random=False))
def test_the_rules_agree_with_a_naive_model(rows, random):
    game, model = game_on(*rows), NaiveGame(rows)
    seen = [list(row) for row in view.rows(game)]
    for _ in range(60):
        x, y = random.randrange(len(rows[0])), random.randrange(len(rows))
        action = random.choice(ACTIONS)
        if action == "reveal" and rows[y][x] == "*" and random.random() < 0.9:
            action = "flag"  # Or few games would last long enough to chord.
        before, game = game, play(game, (action, x, y))
        model.move(action, x, y)

        update = view.update(game, before.version, view.changed(before, game), 0, None)
        assert all(seen[y][x] != character for x, y, character in update.cells)
        for x, y, character in update.cells:
            seen[y][x] = character
        assert view.rows(game) == ["".join(row) for row in seen] == model.picture()
        assert (game.status, update.mines_left) == (model.status, model.counter())
        if game.ended:
            break


@given(layouts())
def test_3bv_is_the_fewest_reveals_that_clear_the_board(rows):
    model, clicks = NaiveGame(rows), 0
    for cell in sorted(model.cells - model.mines, key=model.number):
        if cell not in model.opened:
            model.move("reveal", *cell)
            clicks += 1
    assert difficulty(Layout.from_rows(rows)).bbbv == clicks


@given(st.sampled_from(Kind), st.integers(0, 2**47), st.integers(0, 8), st.binary(max_size=9))
def test_an_event_survives_packing(kind, at, seat, payload):
    event = Event(kind, at, seat, 99, 7, payload)
    assert unpack_event(event.pack()) == event


def test_the_deal_is_uniform_outside_the_first_opening():
    random, hits = Random(1), Counter()
    for _ in range(4000):
        layout = deal(Size(5, 4, 4), 0, 1, random)
        hits.update(layout.grid.points(layout.mines))
    assert set(hits) == {(x, y) for x in range(5) for y in range(4) if x > 1 or y > 2}
    assert all(abs(count - 4000 * 4 / 14) < 120 for count in hits.values())


def test_revealing_the_mine_loses_though_one_covered_cell_is_left():
    game = play(game_on("*."), ("reveal", 0, 0))
    assert (game.status, view.rows(game)) == ("lost", ["!#"])


def test_flags_alone_never_win():
    game = play(game_on("*.", ".."), ("reveal", 0, 1), ("reveal", 1, 1))
    for x in (0, 1):
        assert play(game, ("flag", x, 0)).status == "playing"


def test_a_huge_board_opens_at_once():
    game = play(game_on("*" + "." * 99, *["." * 100] * 99), ("reveal", 50, 50))
    assert game.status == "won"


def test_a_winding_corridor_opens_to_its_end():
    walls = {y: "*" * 97 + "..." if y % 8 == 3 else "..." + "*" * 97 for y in range(3, 99, 4)}
    game = play(game_on(*(walls.get(y, "." * 100) for y in range(99))), ("reveal", 0, 0))
    assert game.status == "won"


def test_a_flood_stops_at_a_flag_and_the_game_can_still_be_won():
    game = play(game_on(".....*"), ("flag", 2, 0), ("reveal", 0, 0))
    assert view.rows(game) == ["00F###"]
    assert view.state(game, 0, 0, [], None).mines_left == 0
    assert play(game, ("unflag", 2, 0), ("chord", 1, 0)).status == "won"


@pytest.mark.parametrize("flags", [[], [("flag", 0, 0), ("flag", 2, 0)]])
def test_a_chord_with_the_wrong_number_of_flags_opens_nothing(flags):
    game = play(game_on("*..", "..."), ("reveal", 1, 1), *flags)
    assert play(game, ("chord", 1, 1)).opened == game.opened


def test_a_chord_on_a_wrong_flag_loses_and_crosses_it_out():
    game = play(game_on("*..*", "...*"), ("flag", 3, 1), ("reveal", 0, 1), ("flag", 1, 0))
    assert view.rows(play(game, ("chord", 0, 1))) == ["!x#*", "11#F"]


def test_revealing_a_flag_first_deals_nothing_and_starts_no_clock():
    game = play(undealt(Size(9, 9, 10)), ("flag", 4, 4))
    assert not game.deals_at(4, 4)
    game = play(game, ("reveal", 4, 4))
    assert (game.status, game.counts, game.clock_at(9999)) == ("ready", (2,), 0)


def test_a_flag_survives_the_deal():
    size = Size(9, 9, 30)
    game = play(undealt(size), ("flag", 5, 5))
    game = apply(game, Event(Kind.REVEAL, 200, 0, 4, 4, deal(size, 4, 4, Random(0)).bitmap()))
    assert (view.rows(game)[5][5], view.rows(game)[4][4]) == ("F", "0")


def test_a_one_click_win_takes_no_time_and_has_no_speed():
    result = result_of(play(game_on("..*"), ("reveal", 0, 0)))
    assert (result.time_ms, result.bbbv, result.bbbv_per_second) == (0, 1, None)


def test_a_pause_stops_the_personal_clock_but_not_the_ranked_one():
    game = apply(play(game_on(".*.*."), ("reveal", 0, 0)), Event(Kind.PAUSE, 1100))
    assert (game.clock_at(50_000), game.elapsed_at(50_000)) == (1000, 49_900)
    result = result_of(play(play(game, ("reveal", 2, 0), step=60_000), ("reveal", 4, 0)))
    assert (result.time_ms, result.elapsed_ms) == (1100, 61_100)


def test_a_loss_counts_the_3bv_cleared_so_far():
    result = result_of(play(game_on("..*.*."), ("reveal", 0, 0), ("flag", 0, 0), ("reveal", 2, 0)))
    assert (result.bbbv, result.bbbv_cleared, result.efficiency) == (3, 1, 1 / 3)
    assert result.no_flag


def test_a_race_hides_all_but_the_exploded_mine_until_it_is_over():
    game = game_on("..*.*.", mode="race", start=(0, 0))
    assert apply(game, Event(Kind.PAUSE, 5)).status == "playing"
    lost = play(game, ("flag", 3, 0), ("reveal", 2, 0))
    assert (view.rows(lost), result_of(lost).bbbv) == (["01!F##"], None)
    assert view.rows(apply(lost, Event(Kind.UNSEAL, 900))) == ["01!x*#"]
