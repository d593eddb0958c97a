"""The subjects, each given the parts that it uses. No other module knows them all."""

from collections.abc import Awaitable, Callable
from functools import partial

from fastapi import APIRouter

from .._api.routes import api_routes
from .._backup.daily import DailyBackups
from .._bots.house_bots import Bots
from .._coach.coach import Coach
from .._games.archiving import Archiving
from .._games.attempts import Attempts
from .._games.dealer import Dealer
from .._games.endings import Endings
from .._games.live_game import Services
from .._games.live_games import LiveGames
from .._games.moves import Moves
from .._games.secrecy import Secrecy
from .._games.watching import Watching
from .._insights.claims import ImportClaims
from .._insights.requests import InsightRequests
from .._insights.table import InsightTable
from .._jobs.runner import JobRunner
from .._jobs.solver_pool import Solvers
from .._lobby.best_games import BestGames
from .._lobby.lobby import Lobby
from .._matches.matches import Matches
from .._messaging.handlers import handlers_of
from .._messaging.subscriptions import Subscriptions
from .._moderation.requests import ModerationRequests
from .._play.coop import Coop
from .._play.daily import Dailies
from .._play.daily_boards import DailyBoards
from .._play.daily_calendar import DailyCalendars
from .._play.new_games import Play
from .._play.unfinished import UnfinishedGames
from .._players.cookie import cookie_routes
from .._players.guests import Guests
from .._players.identity import Identity
from .._players.name_rules import Blocklist, NameRules
from .._players.personal_data import DataHolder, GameAttachment, PersonalData
from .._players.roster import Roster
from .._players.wiping import Wiping
from .._races.races import Races
from .._rankings.careers import Careers
from .._rankings.leaderboards import Leaderboards
from .._rankings.results import Results
from .._rankings.winners import PastWinners
from .._ratings.requests import RatingRequests
from .._recovery.guard import mark_moves_forever
from .._replays.replays import Replays
from .._settings import Settings
from .._sharing.cards import Cards
from .._sharing.challenges import ChallengeRequests
from .._sharing.previews import Previews
from .club_wiring import ClubWiring
from .expiry_wiring import wire_expiry
from .limits import Limits
from .moderation_wiring import wire_account_changes, wire_moderation
from .puzzle_wiring import wire_puzzles
from .replay_wiring import ReplayWiring
from .session import Session
from .site import SiteInfo
from .stores import Stores


class Wiring:
    def __init__(
        self, stores: Stores, solvers: Solvers, limits: Limits, settings: Settings
    ) -> None:
        clock, logs, players, rankings = stores.clock, stores.logs, stores.players, stores.rankings
        self.clock = clock
        self.jobs = jobs = JobRunner(stores.jobs, stores.pubsub, clock)
        subscriptions = Subscriptions(stores.pubsub)

        results = Results(rankings, stores.outbox, players, jobs, clock)
        endings = Endings(logs, jobs, results)
        endings.effects.append(results)

        dealer = Dealer(solvers)
        services = Services(
            logs, clock, players, stores.activity, dealer, endings, stores.outbox.note_start
        )
        self.live_games = live_games = LiveGames(
            services, stores.pubsub, settings.games_per_connection
        )
        self.moves = moves = Moves(logs, clock, live_games, settings.events_per_game)

        bots = Bots(players, live_games, clock, solvers.background)
        races = Races(
            stores.redis,
            stores.database,
            stores.races,
            players,
            logs,
            live_games,
            subscriptions,
            dealer,
            bots,
            jobs,
            settings,
        )
        endings.effects.append(races.games)
        services.observers.append(races.games.note_move)
        attempts = Attempts(stores.database, logs, live_games, jobs, clock)
        endings.effects.append(attempts)
        secrecy = Secrecy(logs, attempts, clock)
        watching = Watching(live_games, moves, secrecy, players, clock)

        self.roster = roster = Roster(players, stores.notices, stores.pubsub)
        self.session = session = Session(roster, subscriptions, moves)
        sign_ins = settings.sign_in_attempts if settings.rate_limits == "on" else None
        changes = wire_account_changes(stores, jobs)
        holders: list[DataHolder] = []
        attachments: list[GameAttachment] = []
        personal_data = PersonalData(
            players, stores.notices, logs, stores.history, clock, jobs, holders, attachments
        )
        guests = Guests(stores.redis, players, jobs, personal_data.delete)
        rules = NameRules(Blocklist(stores.database), settings.site_name)
        self.identity = Identity(
            stores.redis, players, changes, rules, guests, roster, session.leave, sign_ins
        )
        ratings = RatingRequests(stores.ratings, players)
        matches = Matches(
            stores.caller, races, stores.ratings, stores.database, dealer, jobs, settings
        )
        profiles, ranking_reader = stores.profiles, stores.ranking_reader
        best_games = BestGames(stores.caller, live_games, clock)
        holders += [profiles, ratings, matches]

        self.replays = replays = ReplayWiring(
            stores, jobs, solvers.files, live_games, secrecy, self.identity, limits, settings
        )
        endings.effects.append(replays.paths)
        attachments.append(replays.paths)
        holders.append(replays.imports)
        analysed = InsightTable(stores.database)
        claims = ImportClaims(analysed, logs)
        replays.imports.deletion_effects.append(claims.import_deleted)
        insights = InsightRequests(
            analysed, stores.history, logs, secrecy, solvers.analysis, settings.analysis_seconds
        )
        holders.append(insights)
        moderation, cases = wire_moderation(stores, changes, replays.paths, solvers.background)
        moderating = ModerationRequests(moderation, cases, players, secrecy, clock)
        holders.append(moderating)

        daily_boards = DailyBoards(attempts.boards, dealer, stores.caller)
        challenges = ChallengeRequests(attempts, secrecy, watching, players, clock)
        holders += [challenges, stores.activity]
        cards = Cards(
            live_games, players, profiles, races.store, challenges, clock, settings.site_name
        )
        self.previews = Previews(cards, solvers.drawing)

        endings.effects.append(Archiving(stores.redis, logs, jobs, stores.activity.forget))
        for documents in stores.documents:
            jobs.register(documents.job, documents.archive)
        expiry = wire_expiry(stores, jobs, guests, moderation.reports, replays.quotas)
        self.starting: list[Callable[[], Awaitable[None]]] = [roster.start, expiry.start]

        clubs = ClubWiring(stores, jobs, attempts, dealer, watching, roster, rules)
        holders.append(clubs.departures)
        self.starting.append(clubs.calls.start)
        puzzles = wire_puzzles(stores, solvers, secrecy, holders)
        Wiping(stores.redis, stores.database, jobs)

        self.handlers = handlers_of(
            session,
            moves,
            watching,
            self.identity,
            personal_data,
            Play(live_games, dealer, secrecy, attempts, clock),
            UnfinishedGames(stores.activity, live_games),
            Coop(
                live_games, watching, subscriptions, stores.caller, clock, settings.events_per_game
            ),
            Dailies(attempts, rankings, live_games, daily_boards, watching, clock),
            *races.handlers,
            *matches.handlers,
            ratings,
            Leaderboards(ranking_reader, subscriptions),
            profiles,
            Careers(players, stores.history),
            PastWinners(players, clock),
            DailyCalendars(stores.history, clock),
            Replays(secrecy, players, rankings),
            replays.pointers,
            replays.imports,
            claims,
            insights,
            challenges,
            moderating,
            SiteInfo(settings, stores.redis.retention),
            Coach(live_games, secrecy, clock, solvers.coaching, settings),
            *puzzles,
            *clubs.handlers,
            Lobby(
                best_games,
                races.listing.read,
                races.listing.running,
                players,
                stores.activity,
                live_games,
                subscriptions,
                clock,
            ),
        )
        self.routers: list[APIRouter] = [cookie_routes(self.identity, stores.caller)]
        self.routers.append(replays.router)
        # Last, or its /api/games/GAME would also take GAME.evf.
        self.routers.append(api_routes(ranking_reader, rankings, profiles, players, secrecy))
        self.background: dict[str, Callable[[], Awaitable[object]]] = {
            "jobs": jobs.run_forever,
            "epoch": partial(mark_moves_forever, stores.database, lambda: moves.stored),
            "notices": roster.apply_notices,
            "cache_eviction": live_games.sweep_forever,
            "live_list": best_games.offer_forever,
            "race_progress": races.games.report_progress,
            "race_pulse": races.outages.beat_forever,
            "race_schedules": races.schedules.keep_open_forever,
            "bots": partial(bots.run, settings.demo_bots),
        }
        self.backups = None
        if settings.backup_dir:
            self.backups = DailyBackups(settings.backup_dir, settings, stores.database, clock)
            holders.insert(0, self.backups)
            self.background["backups"] = self.backups.run_forever
