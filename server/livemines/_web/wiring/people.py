"""Who is connected, and their own data."""

from typing import NamedTuple

from ..._players.account_changes import AccountChanges
from ..._players.cookie import cookie_routes
from ..._players.guests import Guests
from ..._players.identity import Identity
from ..._players.name_rules import Blocklist, NameRules
from ..._players.personal_data import PersonalData
from ..._players.roster import Roster
from ..session import Session
from ..site import SiteInfo
from .games import Games
from .parts import Parts


class People(NamedTuple):
    identity: Identity
    session: Session
    roster: Roster
    changes: AccountChanges
    guests: Guests
    name_rules: NameRules


def wire_people(parts: Parts, games: Games, changes: AccountChanges) -> People:
    stores, jobs, settings, players = parts.stores, parts.jobs, parts.settings, parts.stores.players
    roster = Roster(players, stores.notices, stores.pubsub)
    session = Session(roster, parts.subscriptions, games.moves)
    own_data = PersonalData(
        players,
        stores.notices,
        stores.logs,
        stores.history,
        stores.clock,
        jobs,
        parts.holders,
        parts.attachments,
    )
    guests = Guests(stores.redis, players, jobs, own_data.delete)
    rules = NameRules(Blocklist(stores.database), settings.site_name)
    sign_ins = settings.sign_in_attempts if settings.rate_limits == "on" else None
    identity = Identity(
        stores.redis, players, changes, rules, guests, roster, session.leave, sign_ins
    )

    parts.add(session, identity, own_data, SiteInfo(settings, stores.redis.retention))
    parts.routers.append(cookie_routes(identity, stores.caller))
    parts.starting.append(roster.start)
    parts.background["notices"] = roster.apply_notices
    return People(identity, session, roster, changes, guests, rules)
