"""Reading other programs' replays, writing EVF, and the pointer's path."""

import json

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from _livemines_core import view
from _livemines_core.events import Event, Kind
from _livemines_core.formats.evf import write_evf
from _livemines_core.formats.replay_files import read_replay, readable_format
from _livemines_core.game import apply, begin, fold
from _livemines_core.pointer import Sample, joined, pack, samples_of, unpack
from _livemines_core.refusal import Refusal
from _livemines_core.stats import difficulty
from tests.support.boards import reveals_to_win
from tests.support.replay_files import ROWS, WIN, header_of, read_back, rows_of, small_evf

FIELD = ["....*", ".....", "*...*", "..*.."]
CELLS = st.tuples(st.integers(0, 4), st.integers(0, 3))
WAITS = st.sampled_from([0, 1, 90, 255, 256, 70_000])
STEPS = st.tuples(st.integers(-50, 400), *[st.integers(-40, 40)] * 2, st.integers(0, 15))


def played(content):
    header, events, _ = read_replay(content)
    return fold(begin(header), events)


def test_real_files_have_their_known_figures(corpus):
    folder = corpus / "replays"
    for known in map(json.loads, (folder / "index.jsonl").read_text().splitlines()):
        game = played((folder / known["file"]).read_bytes())
        layout = game.facts.layout
        found = layout.rows(), game.status, game.clock_ms, difficulty(layout).bbbv
        assert found == tuple(known[it] for it in ("layout", "outcome", "time_ms", "bbbv"))
    with pytest.raises(Refusal, match="too old"):
        readable_format((folder / "old-version.mvf").read_bytes())


def test_clone_2006_and_2007_have_their_known_figures(corpus):
    folder = corpus / "clone"
    for known in map(json.loads, (folder / "index.jsonl").read_text().splitlines()):
        game = played(content := (folder / known["file"]).read_bytes())
        layout = game.facts.layout
        found = *layout.size, game.status, game.clock_ms, difficulty(layout).bbbv
        names = "width", "height", "mines", "outcome", "time_ms", "bbbv"
        assert found == tuple(known[it] for it in names)
        for length in (40, 100, 300, len(content) // 2):
            with pytest.raises(Refusal, match="damaged"):
                read_replay(content[:length])


@pytest.mark.parametrize(
    ("file", "stored"), [("replays/13.mvf", b"Playerxxxx"), ("clone/2007.mvf", b"Playerxx")]
)
def test_names_come_in_several_encodings_and_a_guess_says_so(corpus, file, stored):
    content = (corpus / file).read_bytes()
    names = [("王五", "gbk"), ("Zoë", "cp1252"), ("Jürgen", "cp1252"), ("Jürgen", "utf-8")]
    for name, encoding in [*names, ("Ann", "utf-8")]:
        renamed = content.replace(stored, name.encode(encoding).ljust(len(stored)))
        origin = read_replay(renamed).header.origin
        assert (origin.player, bool(origin.name_guessed)) == (name, encoding != "utf-8")


def test_a_file_keeps_its_program_through_our_evf(corpus):
    assert read_replay(small_evf()).header.origin.program == "test"
    for file, program in (("01.avf", "Minesweeper Arbiter"), ("05.evf", "Metasweeper")):
        header, events, path = read_replay((corpus / "replays" / file).read_bytes())
        again = write_evf(header, events, path, "Ann", "livemines 1")
        assert read_back(again).software == f"{program} via livemines 1"
        assert read_replay(again).header.origin.program == header.origin.program == program


def test_a_question_mark_can_be_opened_and_takes_a_click_to_clear():
    """Right clicks on (3, 0) make a flag, a question mark and a blank. A file has only clicks."""
    right_clicks = [(910, "flag", 3, 0), (920, "unflag", 3, 0), (930, "flag", 3, 0)]
    moves = [*WIN[:3], *right_clicks, *WIN[3:]]
    assert played(small_evf(moves=moves)).status == "won"


@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.sampled_from(list(Kind)[:5]), WAITS, CELLS), max_size=25),
    st.lists(st.lists(STEPS, max_size=9), max_size=4),
)
def test_any_game_reads_back_from_evf_with_the_same_board_outcome_time_and_clicks(moves, batches):
    header = header_of(FIELD)
    game, events = begin(header), []

    def play(kind, wait, cell):
        events.append(Event(kind, game.at + wait, 0, *(() if kind is Kind.PAUSE else cell)))
        return apply(game, events[-1])

    for move in moves:
        game = game if game.ended else play(*move)
    assume(game.status in ("playing", "paused") or (game.ended and game.clock_ms))
    layout = game.facts.layout
    for cell in layout.grid.points(game.flags & layout.safe):
        game = game if game.ended else play(Kind.UNFLAG, 1, cell)
    for cell in [] if game.ended else reveals_to_win(game):
        game = play(Kind.REVEAL, 1, cell)

    content = write_evf(header, events, joined(batches, 5, 4, game.clock_ms), "Ann", "test")
    video = read_back(content)
    assert (rows_of(video), video.is_completed) == (FIELD, game.status == "won")
    assert (video.rtime_ms, video.cl) == (game.clock_ms, game.counts[0])
    assert not content[1] & 0x60, "It claims to be official or fair"
    again = played(content)
    assert (view.rows(again), again.clock_ms) == (view.rows(game), game.clock_ms)


def test_a_race_that_was_given_up_reads_back_from_evf():
    header = header_of(ROWS, mode="race", start=(0, 0))
    events = [Event(Kind.FLAG, 700, 0, 2, 0), Event(Kind.FORFEIT, 5000)]
    game = played(write_evf(header, events, [], "Ann", "test"))
    assert (game.status, game.clock_ms, game.counts) == ("lost", 5000, (2,))


@given(st.lists(st.lists(STEPS, max_size=9), max_size=5))
def test_any_batches_make_a_path_that_runs_forward_and_survives_packing(batches):
    path = joined(batches, 2, 1, 900)
    assert [it.ms for it in path] == sorted(min(max(it.ms, 0), 900) for it in path)
    assert all(-1 <= it.x <= 32 and -1 <= it.y <= 16 for it in path)
    assert list(samples_of(unpack(pack(path)))) == path


def test_of_overlapping_batches_the_earlier_wins():
    batches = [[(-9, 1, 1, 0), (5, 1, 1, 0), (54, 1, 1, 1)], [(40, 9, 9, 0), (20, 0, 0, 0)]]
    assert joined(batches, 1, 1, 99) == [Sample(0, 2, 2, 0), (50, 3, 3, 1), (60, 9, 9, 0)]
