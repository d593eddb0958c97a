"""A co-op team from board to board."""

from _livemines_core.events import Event, Header, Kind
from _livemines_core.game import begin, fold
from _livemines_core.levels import LEVELS
from _livemines_core.team import colors_of
from tests.support.boards import lose


async def team(host, guest, **joining):
    game = await host.new_game("expert", coop=True)
    await guest.ask("join_game", game=game, invite=host.games[game]["invite"], **joining)
    return game


async def test_the_next_board_is_pushed_and_each_player_keeps_their_colour(
    connect, node, other_node, redis
):
    host, guest, late = await connect(node), await connect(other_node), await connect(node)
    first = await team(host, guest)
    await lose(host, redis, first)
    assert (await late.ask("follow_team", game=first))["code"] == "forbidden"
    assert "game" not in await host.ask("follow_team", game=first)

    second = (await guest.ask("next_game", game=first))["game"]
    await host.expect("next_board", after=first, game=second)
    joined = await host.ask("next_game", game=first, begin=False)
    assert (joined["seat"], joined["colors"]) == (1, [1, 0])
    await lose(host, redis, second)
    assert (await host.ask("replay", game=second))["colors"] == [1, 0]

    between = await late.ask("join_game", game=first, invite=joined["invite"])
    assert (between["status"], between["colors"]) == ("ready", [2])
    await host.expect("next_board", game=between["game"])


def test_a_newcomer_to_a_full_team_takes_the_colour_of_someone_absent():
    fields = {"id": "g", "created_at": 0, "level": "expert", "size": LEVELS["expert"]}
    header = Header(format=1, owner="a", mode="coop", team=tuple("abcdefghi"), **fields)
    joins = [Event(Kind.JOIN, 0, payload=player.encode()) for player in "cxbi"]
    assert colors_of(fold(begin(header), joins)) == [0, 2, 1, 3, 8]


async def test_a_teammate_who_is_not_listed_is_shown_on_no_board(connect, empty_site):
    redis, node = empty_site
    host, shy, viewer = [await connect(node) for _ in range(3)]

    async def assert_hidden(game):
        await shy.move(game, "reveal", 4, 4)
        assert (await viewer.ask("live"))["games"] == []
        assert "game" not in await viewer.ask("follow", player=shy.id)
        await lose(shy, redis, game)

    await assert_hidden(joined := await team(host, shy, listed=False))
    assert "game" not in await viewer.ask("follow", player=host.id)
    await assert_hidden((await shy.ask("next_game", game=joined))["game"])

    made = await shy.new_game("expert", coop=True, listed=False)
    await host.ask("join_game", game=made, invite=shy.games[made]["invite"])
    await assert_hidden(made)
    following = (await host.ask("next_game", game=made, listed=True))["game"]
    await shy.ask("next_game", game=made)
    await assert_hidden(following)
