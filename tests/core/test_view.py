from _livemines_core import view
from _livemines_core.events import Event, Header, Kind
from _livemines_core.game import apply, begin
from _livemines_core.layout import Layout


def test_a_racers_loss_tells_of_no_other_mine_until_it_is_unsealed():
    layout = Layout.from_rows(["*.*.*"])
    board = {"level": "custom", "size": layout.size, "bitmap": layout.bitmap().hex()}
    game = begin(Header(format=1, id="g", owner="p", created_at=0, mode="race", **board))
    for x in (1, 2):
        game = apply(game, Event(Kind.FLAG, 0, 0, x, 0))

    lost = apply(game, Event(Kind.REVEAL, 0, 0, 0, 0))
    # Merely listing a cell as changed would give it away, whatever its character.
    assert view.cells(lost, view.changed(game, lost)) == [(0, 0, "!")]
    assert view.rows(lost) == ["!FF##"]
    assert view.rows(apply(lost, Event(Kind.UNSEAL, 0))) == ["!xF#*"]
