import pytest


@pytest.fixture
def seated(connect, node, other_node):
    async def seat(first=node, second=other_node, **options):
        host, guest = await connect(first), await connect(second)
        race = (await host.ask("new_race", **{"level": "intermediate"} | options))["race"]
        await guest.ask("join_race", race=race)
        return host, guest, race

    return seat
