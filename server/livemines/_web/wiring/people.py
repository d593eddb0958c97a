"""Who is connected, and their own data."""

from typing import NamedTuple

from ..._players.account_changes import AccountChanges
from ..._players.cookie import cookie_routes
from ..._players.deletion import Deletion
from ..._players.export import Exports
from ..._players.guests import Guests
from ..._players.holders import Holdings
from ..._players.identity import Identity
from ..._players.name_rules import Blocklist, NameRules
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
    holdings = Holdings(players, stores.history, parts.holders, parts.attachments)
    exports = Exports(players, stores.logs, holdings, parts.solvers.files, stores.clock)
    deletion = Deletion(players, stores.notices, stores.logs, holdings, jobs)
    guests = Guests(stores.redis, players, jobs, deletion.delete)
    rules = NameRules(Blocklist(stores.database), settings.site_name)
    sign_ins = settings.sign_in_attempts if settings.rate_limits == "on" else None
    identity = Identity(
        stores.redis, players, changes, rules, guests, roster, session.leave, sign_ins
    )

    parts.add(session, identity, exports, deletion, SiteInfo(settings, stores.redis.retention))
    parts.routers.append(cookie_routes(identity, stores.caller))
    parts.starting.append(roster.start)
    parts.background["notices"] = roster.apply_notices
    return People(identity, session, roster, changes, guests, rules)
