import asyncio

from livemines._games.audience import Audience
from livemines._games.thumbnails import Thumbnails
from tests.support.processes import until


class Spectator:
    def __init__(self):
        self.frames = []
        self.writes = []

    def send_shared(self, *frames):
        self.frames += frames
        self.writes.append(list(frames))


async def frames_reach(spectator, count):
    """Returns in the turn of the loop after it has so many."""
    while len(spectator.frames) < count:  # noqa: ASYNC110
        await asyncio.sleep(0)


def describe(since, touched):
    return since, touched


async def test_changes_during_a_fan_out_are_merged_and_no_touched_cell_is_forgotten():
    audience = Audience(Thumbnails())
    crowd = [Spectator() for _ in range(100)]
    audience.members.update(dict.fromkeys(crowd, True))
    audience.fell_behind(describe, 0, 0b001)
    await frames_reach(crowd[0], 1)
    assert (crowd[0].frames, crowd[-1].frames) == ([(0, 0b001)], [])

    del audience.members[leaver := crowd.pop(50)]
    for since, touched in [(1, 0b010), (2, 0b010), (3, 0b100)]:
        audience.fell_behind(describe, since, touched)
    await until(lambda: len(crowd[-1].frames) == 2)
    assert all(spectator.frames == [(0, 0b001), (1, 0b110)] for spectator in crowd)
    assert leaver.frames == []


async def test_a_crowd_of_thumbnails_gets_fewer_frames_than_a_spectator():
    audience, spectator = Audience(Thumbnails()), Spectator()
    thumbnails = [Spectator() for _ in range(100)]
    audience.members.update(dict.fromkeys(thumbnails, False) | {spectator: True})
    for since in range(20):
        audience.fell_behind(describe, since, 1 << since)
        await frames_reach(spectator, since + 1)
    await until(lambda: sum(touched for _, touched in thumbnails[-1].frames) == 2**20 - 1)
    assert len(thumbnails[-1].frames) < len(spectator.frames) == 20


async def test_a_viewer_gets_the_changes_to_all_their_thumbnails_in_one_write():
    thumbnails, viewer = Thumbnails(), Spectator()
    audiences = [Audience(thumbnails) for _ in range(18)]
    for game, audience in enumerate(audiences):
        audience.members[viewer] = False
        audience.fell_behind(describe, game, 0b01)
        audience.fell_behind(describe, game + 1, 0b10)
    del audiences[0].members[viewer]
    await until(lambda: viewer.writes)
    assert viewer.writes == [[(game, 0b11) for game in range(1, 18)]]
