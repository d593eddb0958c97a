from types import SimpleNamespace

import pytest

from livemines._players.name_rules import Blocklist, NameRules
from livemines._players.names import variants


class Unedited(Blocklist):
    async def edits(self):
        return {}


RULES = NameRules(Unedited(SimpleNamespace(refuses_writes=lambda: False)), "Mine Club")
RESERVED = (
    "Admin,ADMlN,Аdmin,adm1n,Adrnin,a.d.m.i.n,admin2,TheAdmin,livemines staff,Iivemines,"
    "Quasar Bot,Thimble Bot,Lantern Bot,Turbine Bot,"
    "Deleted player,DeIeted_PIayer,Race Bot 3,Pace Bot,Demo Bot 1,Mine Club,MineClub Support"
)
BLOCKED = "shit,Sh1t,$hit,ѕhіt,s h i t,shiiiit,BigShit,shit99,Ｓｈｉｔ,shït,xxfuckxx,Fu\u200dck,a55"
INNOCENT = (
    "Scunthorpe,Cassandra,Hancock,Dickens,Dick Smith,Penistone,Ana L,Anaí,Badminton,Stafford,Semen,"
    "Shiitake,Assassin,Essex,Titan,Sniggers,Player 455,BS,Modesto,livemines fan,Нина,李明,My Bot,🙂"
)


@pytest.mark.parametrize(("names", "allowed"), [(RESERVED, 0), (BLOCKED, 0), (INNOCENT, 1)])
async def test_look_alikes_are_seen_through_and_innocent_names_spared(names, allowed):
    assert [it for it in names.split(",") if bool(await RULES.if_allowed(it)) != allowed] == []


async def test_a_guests_name_is_allowed():
    assert all([await RULES.if_allowed(next(variants(None))) for _ in range(200)])
