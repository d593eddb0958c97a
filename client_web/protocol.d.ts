// Generated from docs/protocol.schema.json by `npm run types`. Do not edit.

export type Message = Request | Reply;
export type Request =
  | AddBot
  | AnswerChallenge
  | AnswerPuzzle
  | AnswerRush
  | CallClub
  | Challenge
  | ChangeClub
  | Claim
  | ClubSeen
  | ConfirmKey
  | DeleteClub
  | DeleteImport
  | DeletePlayer
  | DismissGame
  | EndRound
  | Export
  | FindClub
  | FindRace
  | Follow
  | FollowTeam
  | GetAccount
  | GetAudit
  | GetBoardChallenge
  | GetBoardChallenges
  | GetCareer
  | GetCases
  | GetClaims
  | GetClub
  | GetClubBests
  | GetClubNews
  | GetClubRivalry
  | GetClubSeason
  | GetClubs
  | GetDaily
  | GetDailyCalendar
  | GetDrill
  | GetFeats
  | GetFewestClicks
  | GetHint
  | GetHistory
  | GetImports
  | GetInsights
  | GetLadder
  | GetLeaderboard
  | GetPointers
  | GetProfile
  | GetPuzzle
  | GetPuzzleRecord
  | GetQrCode
  | GetRacePlaces
  | GetRaceRound
  | GetRatingRanking
  | GetRatings
  | GetReplay
  | GetReview
  | GetRush
  | GetRushRanking
  | GetSite
  | GetTimeSpent
  | GetUnfinished
  | GetWinners
  | HandOver
  | HandOverClub
  | Hello
  | HoldRace
  | ImportBoard
  | JoinClub
  | JoinGame
  | JoinRace
  | LeaveClub
  | LeaveRace
  | Live
  | Moderate
  | Move
  | MovePointer
  | NewBoardChallenge
  | NewClub
  | NewGame
  | NewRace
  | NewSecret
  | NextGame
  | OpenBoards
  | Pause
  | Ping
  | PlayBoardChallenge
  | PlayClubBoard
  | PlayDaily
  | PlayPastDaily
  | React
  | RemoveClubMember
  | RemoveSeat
  | Rename
  | ReplaceClubInvite
  | Report
  | Resume
  | Retry
  | Seek
  | SeekBot
  | SetFace
  | SignIn
  | SignOutOthers
  | StartRace
  | Unfollow
  | Unseek
  | Unwatch
  | Watch
  | WatchChallenges
  | WatchRace
  | WatchReactions
  | WatchSeekers;
export type Reply =
  | AccountState
  | Audit
  | BoardChallenge
  | BoardChallenges
  | Career
  | Cases
  | ChallengeSent
  | Challenged
  | Claims
  | ClubBests
  | ClubCall
  | ClubInvitation
  | ClubNews
  | ClubRivalry
  | ClubSeason
  | ClubState
  | Clubs
  | Daily
  | DailyCalendar
  | Done
  | Drill
  | Error
  | ExportPage
  | Feats
  | FewestClicks
  | FoundRace
  | GameState
  | Hint
  | HistoryPage
  | Imports
  | Insights
  | Ladder
  | Leaderboard
  | LiveList
  | NextBoard
  | PlayerRatings
  | Playing
  | PointerMoved
  | Pointers
  | Pong
  | PosedPuzzle
  | Profile1
  | PuzzleRecord
  | PuzzleResult
  | QrCode
  | RacePlaces
  | RaceRound
  | RaceState
  | RatingRanking
  | Reaction
  | Replay
  | Review
  | RushRanking
  | RushState
  | Secret
  | Seekers
  | Seeking
  | Site
  | TimeSpent
  | Unfinished
  | Update
  | Watchers
  | Welcome
  | Winners;

/**
 * From the host, between rounds: seat a bot.
 */
export interface AddBot {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "add_bot";
  race: string;
  /**
   * Moves a second.
   */
  pace?: number;
}
/**
 * Answer: `race` if one accepts, and otherwise `done`.
 */
export interface AnswerChallenge {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "answer_challenge";
  challenge: string;
  accept: boolean;
  listed?: boolean;
}
/**
 * Answer: `puzzle_result`. Only a player's first answer to a puzzle counts.
 *
 * With neither `x` nor `y` it gives up, which counts as wrong.
 */
export interface AnswerPuzzle {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "answer_puzzle";
  puzzle: string;
  x?: number | null;
  y?: number | null;
  /**
   * How long the player took. An own mistake keeps coming back until this is short.
   */
  ms?: number | null;
}
/**
 * Answer: `rush`. An answer that is late, or that repeats an `n`, changes nothing.
 */
export interface AnswerRush {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "answer_rush";
  rush: string;
  /**
   * The `n` of the puzzle that it answers.
   */
  n: number;
  x: number;
  y: number;
}
/**
 * Call the members to a race. Answer: `club_call`, with another race if one was just called.
 */
export interface CallClub {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "call_club";
  club: string;
  race: string;
}
/**
 * Ask a player for an unrated match. Answer: `challenge_sent`, again when it is settled.
 *
 * If it is accepted, `race` follows. `unfollow` withdraws it.
 */
export interface Challenge {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "challenge";
  player: string;
  level: "beginner" | "intermediate" | "expert";
  listed?: boolean;
}
/**
 * For the owner. Answer: `club`.
 *
 * All but the name wait for next week if anyone has played in this one.
 */
export interface ChangeClub {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "change_club";
  club: string;
  name?: string | null;
  time_zone?: string | null;
  levels?:
    | ["beginner" | "intermediate" | "expert"]
    | ["beginner" | "intermediate" | "expert", "beginner" | "intermediate" | "expert"]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | null;
  no_guess?: boolean | null;
  hard?: boolean | null;
  handicap?: boolean | null;
  /**
   * A season that has begun keeps its length.
   */
  season_weeks?: number | null;
}
/**
 * Say whether one played these imports oneself, so that Insights counts them.
 *
 * Answer: `claims`.
 */
export interface Claim {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "claim";
  /**
   * @maxItems 100
   */
  games: string[];
  mine: boolean;
}
/**
 * Answer: `done`.
 */
export interface ClubSeen {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "club_seen";
  club: string;
  /**
   * The `until` of the news that was shown.
   */
  until: number;
}
/**
 * Void every recovery key but this one, which has to be valid. Answer: `done`.
 */
export interface ConfirmKey {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "confirm_key";
  secret: string;
}
/**
 * For the owner. Answer: `done`.
 */
export interface DeleteClub {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "delete_club";
  club: string;
}
/**
 * Answer: `done`, also if one has no such import.
 */
export interface DeleteImport {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "delete_import";
  game: string;
}
/**
 * Delete the player and their data for good. Answer: `done`; then the connection closes.
 */
export interface DeletePlayer {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "delete_player";
}
/**
 * Leave a game out of `unfinished` until one's next move in it. Answer: `done`.
 */
export interface DismissGame {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "dismiss_game";
  game: string;
}
/**
 * From the host: end the running round now. Everyone is placed as they stand.
 */
export interface EndRound {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "end_round";
  race: string;
}
/**
 * Answer: `export`, a page at a time.
 */
export interface Export {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "export";
  /**
   * The `next` of the page before.
   */
  after?: string | null;
}
/**
 * What an invitation leads to. Answer: `club_invitation`.
 */
export interface FindClub {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "find_club";
  /**
   * As it was typed: case, spaces and hyphens do not matter.
   */
  invite: string;
}
/**
 * Look a race up by its `code`, in any case and with any spacing. Answer: `found_race`.
 */
export interface FindRace {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "find_race";
  code: string;
}
/**
 * Answer: `playing`, again whenever the player starts or moves in another listed game.
 */
export interface Follow {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "follow";
  player: string;
}
/**
 * From a player of a co-op game. Answer: `next_board`, again whenever a teammate begins one.
 */
export interface FollowTeam {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "follow_team";
  game: string;
}
/**
 * Answer: `account`.
 */
export interface GetAccount {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "account";
}
/**
 * For moderators. Answer: `audit`.
 */
export interface GetAudit {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "audit";
}
/**
 * Answer: `board_challenge`. This starts nothing.
 */
export interface GetBoardChallenge {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "board_challenge";
  challenge: string;
}
/**
 * Answer: `board_challenges`.
 */
export interface GetBoardChallenges {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "board_challenges";
}
/**
 * Answer: `career`.
 */
export interface GetCareer {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  no_guess?: boolean;
  /**
   * No-guess boards that simple logic cannot clear. It implies `no_guess`.
   */
  hard?: boolean;
  type: "career";
  player: string;
  level: "beginner" | "intermediate" | "expert";
}
/**
 * For moderators. Answer: `cases`.
 */
export interface GetCases {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "cases";
  source: "reports" | "suspicious";
}
/**
 * Answer: `claims`.
 */
export interface GetClaims {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "claims";
}
/**
 * Answer: `club`.
 */
export interface GetClub {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "club";
  club: string;
  /**
   * The default is this one.
   */
  week?: number | null;
}
/**
 * Answer: `club_bests`.
 */
export interface GetClubBests {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "club_bests";
  club: string;
}
/**
 * What has happened since one's `club_seen`, in four weeks at most. Answer: `club_news`.
 */
export interface GetClubNews {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "club_news";
  club: string;
}
/**
 * Two players' record on the boards that both have played. Answer: `club_rivalry`.
 */
export interface GetClubRivalry {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "club_rivalry";
  club: string;
  player: string;
  rival: string;
}
/**
 * Answer: `club_season`.
 */
export interface GetClubSeason {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "club_season";
  club: string;
  /**
   * The default is this one.
   */
  season?: number | null;
}
/**
 * Answer: `clubs`.
 */
export interface GetClubs {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "clubs";
}
/**
 * Answer: `daily`. This starts nothing.
 */
export interface GetDaily {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "daily";
}
/**
 * Answer: `daily_calendar`.
 */
export interface GetDailyCalendar {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "daily_calendar";
  /**
   * As YYYY-MM. The default is this one.
   */
  month?: string | null;
}
/**
 * Answer: `drill`, which has its answers. For one that the server judges, ask for `puzzle`.
 */
export interface GetDrill {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "drill";
  pattern: "full" | "satisfied" | "1-1" | "1-2-1" | "1-2-2-1" | "pair" | "counter" | "deep" | "guess" | "chord";
}
/**
 * What one's own ended game has changed. Answer: `feats`.
 */
export interface GetFeats {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "feats";
  game: string;
}
/**
 * Answer: `fewest_clicks`, for a game whose `replay` may be had.
 */
export interface GetFewestClicks {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "fewest_clicks";
  game: string;
}
/**
 * Answer: `hint`. The game is no longer ranked.
 */
export interface GetHint {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "hint";
  game: string;
}
/**
 * A player's ended games that match every filter given. Answer: `history`.
 */
export interface GetHistory {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "history";
  player: string;
  level?: ("beginner" | "intermediate" | "expert" | "custom") | null;
  mode?: ("solo" | "practice" | "coop" | "race" | "daily" | "challenge" | "club" | "imported") | null;
  status?: ("won" | "lost") | null;
  offset?: number;
  limit?: number;
}
/**
 * Answer: `imports`, a page of one's own, the latest first.
 */
export interface GetImports {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "imports";
  offset?: number;
}
/**
 * Answer: `insights`, on one's latest 100 solo games and claimed imports at a level.
 */
export interface GetInsights {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "insights";
  /**
   * By default, the level of the latest game.
   */
  level?: ("beginner" | "intermediate" | "expert") | null;
}
/**
 * Answer: `ladder`.
 */
export interface GetLadder {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "ladder";
  level: "beginner" | "intermediate" | "expert";
}
/**
 * Answer: `leaderboard`.
 */
export interface GetLeaderboard {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  no_guess?: boolean;
  /**
   * No-guess boards that simple logic cannot clear. It implies `no_guess`.
   */
  hard?: boolean;
  type: "leaderboard";
  level: "beginner" | "intermediate" | "expert" | "combined";
  /**
   * `combined` and `daily` go by `time` alone, and only bots have a `win_rate`. That, `streak`
   * and `mastery` are for all time, with flags or without.
   */
  by?: "time" | "speed" | "efficiency" | "streak" | "mastery" | "win_rate";
  bots?: boolean;
  no_flag?: boolean;
  /**
   * `daily` is the ranking of today's daily board, whatever the sort.
   */
  period?: "all" | "week" | "today" | "daily";
  offset?: number;
  limit?: number;
  /**
   * Centre the page on the viewer's row, if they have one.
   */
  around_me?: boolean;
  /**
   * Answer again on every change. A connection follows one leaderboard at a time.
   */
  follow?: boolean;
}
/**
 * Answer: `pointers`, for whoever may see the game's replay.
 */
export interface GetPointers {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "pointers";
  game: string;
}
/**
 * Answer: `profile`.
 */
export interface GetProfile {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "profile";
  player: string;
  offset?: number;
  limit?: number;
}
/**
 * Answer: `puzzle`. With no field, it is a rated one that suits the player.
 */
export interface GetPuzzle {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "puzzle";
  /**
   * One of the player's own mistakes that is due, or else `not_found`.
   */
  own?: boolean;
  /**
   * The position before the fatal click of this game, which has to be the player's own.
   */
  game?: string | null;
  /**
   * A drill: an unrated puzzle that names its pattern.
   */
  pattern?:
    ("full" | "satisfied" | "1-1" | "1-2-1" | "1-2-2-1" | "pair" | "counter" | "deep" | "guess" | "chord") | null;
  /**
   * This very puzzle.
   */
  puzzle?: string | null;
}
/**
 * Answer: `puzzle_record`.
 */
export interface GetPuzzleRecord {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "puzzle_record";
}
/**
 * Answer: `qr_code`.
 */
export interface GetQrCode {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "qr_code";
  link: string;
}
/**
 * How race games went, as for a page of a history. Answer: `race_places`.
 */
export interface GetRacePlaces {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "race_places";
  /**
   * @maxItems 50
   */
  games: string[];
}
/**
 * Answer: `race_round`.
 */
export interface GetRaceRound {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "race_round";
  race: string;
  round: number;
}
/**
 * Answer: `rating_ranking`.
 */
export interface GetRatingRanking {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "rating_ranking";
  level: "beginner" | "intermediate" | "expert";
  bots?: boolean;
  offset?: number;
  limit?: number;
}
/**
 * Answer: `ratings`.
 */
export interface GetRatings {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "ratings";
  player: string;
}
/**
 * Answer: `replay`, once the game has ended.
 */
export interface GetReplay {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "replay";
  game: string;
}
/**
 * Answer: `review`, once the game has ended.
 */
export interface GetReview {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "review";
  game: string;
}
/**
 * Answer: `rush`, with the player's latest run, or `not_found` if they have had none.
 */
export interface GetRush {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "rush";
  /**
   * Start a run, unless one is under way.
   */
  start?: boolean;
}
/**
 * Answer: `rush_ranking`.
 */
export interface GetRushRanking {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "rush_ranking";
  /**
   * A run belongs to the UTC day on which it started.
   */
  period?: "day" | "all";
  bots?: boolean;
}
/**
 * Answer: `site`.
 */
export interface GetSite {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "site";
}
/**
 * Answer: `time_spent`, once the game has ended.
 */
export interface GetTimeSpent {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "time_spent";
  game: string;
}
/**
 * Answer: `unfinished`.
 */
export interface GetUnfinished {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "unfinished";
}
/**
 * The fastest people of periods that have ended. Answer: `winners`.
 */
export interface GetWinners {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  no_guess?: boolean;
  /**
   * No-guess boards that simple logic cannot clear. It implies `no_guess`.
   */
  hard?: boolean;
  type: "winners";
  /**
   * `daily` is the daily board, whatever the sort. `all` is the all-time record.
   */
  span: "daily" | "day" | "week" | "all";
  level: "beginner" | "intermediate" | "expert";
  /**
   * The `next` of the page before.
   */
  before?: number | null;
}
/**
 * From the host: make a seated player the host.
 */
export interface HandOver {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "hand_over";
  race: string;
  player: string;
}
/**
 * For the owner. Answer: `club`.
 */
export interface HandOverClub {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "hand_over_club";
  club: string;
  player: string;
}
/**
 * The first message. Answer: `welcome`.
 */
export interface Hello {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "hello";
  protocol: 1;
  token?: string | null;
  name?: string | null;
  bot?: boolean;
  /**
   * Asks for `ahead` in one's own games, on this connection.
   */
  look_ahead?: boolean;
  /**
   * Admits even a banned player, to a connection for `export` and `delete_player` alone.
   */
  own_data?: boolean;
}
/**
 * From the host: keep the next round from starting by itself, or let it.
 */
export interface HoldRace {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "hold_race";
  race: string;
  hold: boolean;
}
/**
 * Play a board from a file or typed text. Answer: `game`.
 */
export interface ImportBoard {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "import_board";
  text?: string | null;
  /**
   * A board file in base64: MBF, or text.
   */
  mbf?: string | null;
  listed?: boolean;
}
/**
 * Answer: `club`.
 */
export interface JoinClub {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "join_club";
  club: string;
  invite: string;
}
/**
 * Take a seat in a co-op game, or on the board that its team has gone on to. Answer: `game`.
 *
 * If the team is between boards, a newcomer begins its next.
 */
export interface JoinGame {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "join_game";
  game: string;
  invite: string;
  /**
   * False keeps the board out of the lobby, and from this player's followers.
   *
   * Left out, it is what the player chose on the board `game`, or else true.
   */
  listed?: boolean | null;
}
/**
 * Take a seat, or return to one. Answer: `race`, again on every change.
 */
export interface JoinRace {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "join_race";
  race: string;
}
/**
 * One's results stay. The last to leave deletes the club. Answer: `done`.
 */
export interface LeaveClub {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "leave_club";
  club: string;
}
/**
 * Give up one's seat, and any game in progress.
 */
export interface LeaveRace {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "leave_race";
  race: string;
}
/**
 * Answer: `live`.
 */
export interface Live {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "live";
}
/**
 * For moderators. Answer: `done`.
 */
export interface Moderate {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "moderate";
  /**
   * `rename` gives a guest's name, and locks it. `remove` needs `game`.
   */
  action: "rename" | "ban" | "unban" | "refund" | "remove" | "dismiss";
  player: string;
  /**
   * The result that this is about. Without it, `dismiss` is about the name.
   */
  game?: string | null;
  /**
   * Makes `rename` and `dismiss` about this club's name.
   */
  club?: string | null;
  /**
   * How long a ban lasts. Without it, for good.
   */
  hours?: number | null;
  /**
   * How long a ban stops new guests from the player's last address.
   */
  address_hours?: number | null;
}
/**
 * Answer: `update` once the move is stored, or `game` if it already was.
 */
export interface Move {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "move";
  game: string;
  n: number;
  action: "reveal" | "flag" | "unflag" | "chord";
  x: number;
  y: number;
}
/**
 * No answer. It is dropped in silence when there are too many, or the game is not one's own.
 */
export interface MovePointer {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "pointer";
  game: string;
  /**
   * [ms, x, y, buttons], as differences but for the buttons. A cell is 16 by 16.
   *
   * @minItems 1
   * @maxItems 256
   */
  path: [[number, number, number, number], ...[number, number, number, number][]];
  /**
   * False while the clock stands still: it is then only shown live.
   */
  keep?: boolean;
}
/**
 * For a game that one has won alone. Answer: `board_challenge`, the same one each time.
 */
export interface NewBoardChallenge {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "new_board_challenge";
  game: string;
}
/**
 * Its first week begins at once. Answer: `club`.
 */
export interface NewClub {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  no_guess?: boolean;
  /**
   * No-guess boards that simple logic cannot clear. It implies `no_guess`.
   */
  hard?: boolean;
  type: "new_club";
  name: string;
  /**
   * An IANA name. Weeks end at midnight there.
   */
  time_zone?: string;
  /**
   * The level of each board of a week.
   *
   * @minItems 1
   * @maxItems 7
   */
  levels?:
    | ["beginner" | "intermediate" | "expert"]
    | ["beginner" | "intermediate" | "expert", "beginner" | "intermediate" | "expert"]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ];
  handicap?: boolean;
  season_weeks?: number;
  /**
   * A random string. After a lost answer, asking with the same one gives the same club.
   */
  attempt?: string | null;
}
/**
 * Answer: `game`, then its updates.
 */
export interface NewGame {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  no_guess?: boolean;
  /**
   * No-guess boards that simple logic cannot clear. It implies `no_guess`.
   */
  hard?: boolean;
  type: "new_game";
  level: "beginner" | "intermediate" | "expert" | "custom";
  width?: number | null;
  height?: number | null;
  mines?: number | null;
  layout?: string[] | null;
  /**
   * False keeps the game out of the lobby and from followers. Its link still works.
   */
  listed?: boolean;
  coop?: boolean;
}
/**
 * Answer: `race`, again on every change.
 */
export interface NewRace {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  no_guess?: boolean;
  /**
   * No-guess boards that simple logic cannot clear. It implies `no_guess`.
   */
  hard?: boolean;
  type: "new_race";
  level: "beginner" | "intermediate" | "expert";
  listed?: boolean;
  /**
   * Let anyone watch the racers' boards while they race.
   */
  open_boards?: boolean;
  name?: string | null;
  /**
   * Make it an event: one `start_race` plays all its rounds, and there is no rematch.
   */
  rounds?: number | null;
  /**
   * The level of each round, in place of `level`. The last holds for any further rounds.
   */
  levels?:
    | []
    | ["beginner" | "intermediate" | "expert"]
    | ["beginner" | "intermediate" | "expert", "beginner" | "intermediate" | "expert"]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | [
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert",
        "beginner" | "intermediate" | "expert"
      ]
    | null;
  /**
   * The time limit of a round.
   */
  round_seconds?: number | null;
  /**
   * From the end of an event's round to the next countdown.
   */
  pause_seconds?: number;
  /**
   * Start by itself after this long.
   */
  starts_in_seconds?: number | null;
  /**
   * With false, the host has no seat.
   */
  host_plays?: boolean;
}
/**
 * Answer: `secret`. A device code works once; a recovery key until the next is made.
 */
export interface NewSecret {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "new_secret";
  kind: "device_code" | "recovery_key";
  /**
   * Earlier recovery keys work until `confirm_key`, so that a lost answer costs nothing.
   */
  keep_former?: boolean;
}
/**
 * Go on from an ended co-op game to the team's next board. Answer: `game`.
 */
export interface NextGame {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "next_game";
  game: string;
  /**
   * False only follows a teammate: the answer is `not_found` until one has begun it.
   */
  begin?: boolean;
  /**
   * False keeps the board out of the lobby, and from this player's followers.
   *
   * Left out, it is what the player chose on the board `game`, or else true.
   */
  listed?: boolean | null;
}
/**
 * From the host, between rounds: let anyone watch the racers' boards, or stop that.
 */
export interface OpenBoards {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "open_boards";
  race: string;
  open: boolean;
}
/**
 * Answer: `update`. The clock of a race, a daily board or a co-op game runs on.
 */
export interface Pause {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "pause";
  game: string;
  /**
   * Where the client stopped the clock. It goes back to that, but not before the last move.
   */
  time_ms?: number | null;
}
/**
 * Answer: `pong`.
 */
export interface Ping {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "ping";
}
/**
 * Start or resume one's only attempt. Answer: `game`.
 */
export interface PlayBoardChallenge {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "play_board_challenge";
  challenge: string;
}
/**
 * Start or resume one's only attempt at a board of this week. Answer: `game`.
 */
export interface PlayClubBoard {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "play_club_board";
  club: string;
  /**
   * From 0.
   */
  board: number;
  /**
   * The week that is meant. In any other, its attempt can be resumed but not begun.
   */
  week?: number | null;
  /**
   * False only resumes: the answer is `not_found` until the attempt has been begun.
   */
  begin?: boolean;
}
/**
 * Start or resume the one attempt at today's board. Answer: `game`.
 */
export interface PlayDaily {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "play_daily";
  level: "beginner" | "intermediate" | "expert";
  /**
   * The day that is meant. On any other, its attempt can be resumed but not begun.
   */
  day?: string | null;
  /**
   * False only resumes: the answer is `not_found` until the attempt has been begun.
   */
  begin?: boolean;
  listed?: boolean;
}
/**
 * An unranked game on the board of a day that has ended. Answer: `game`.
 */
export interface PlayPastDaily {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "play_past_daily";
  level: "beginner" | "intermediate" | "expert";
  day: string;
  listed?: boolean;
}
/**
 * Show a preset reaction to a race's racers and spectators. Answer: `done`.
 */
export interface React {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "react";
  race: string;
  reaction: "good_luck" | "well_played" | "wow" | "oops" | "close" | "thanks";
}
/**
 * For the owner. The present invitation will not admit them again. Answer: `club`.
 */
export interface RemoveClubMember {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "remove_club_member";
  club: string;
  player: string;
}
/**
 * From the host: put a player out of the race for good.
 */
export interface RemoveSeat {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "remove_seat";
  race: string;
  player: string;
}
/**
 * Answer: `welcome`.
 */
export interface Rename {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "rename";
  name: string;
}
/**
 * For the owner. Answer: `club`.
 */
export interface ReplaceClubInvite {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "replace_club_invite";
  club: string;
}
/**
 * Ask the moderators to look at a player's or a club's name, or at a win. Answer: `done`.
 */
export interface Report {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "report";
  about: "name" | "result" | "club";
  /**
   * The player, the game or the club.
   */
  id: string;
  /**
   * For a ranked row that shows no game: its `ended_at`, with its player as `id`.
   */
  ended_at?: number | null;
}
/**
 * Answer: `update`. Starts a paused clock again, for one who played on while disconnected.
 */
export interface Resume {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "resume";
  game: string;
  /**
   * The personal clock as the client has it. The server adds at most the length of the pause.
   */
  time_ms: number;
}
/**
 * Play an ended game's board again, with its first reveal open. Answer: `game`.
 */
export interface Retry {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "retry";
  game: string;
  listed?: boolean;
}
/**
 * Look for an opponent. Answer: `seeking`; once paired, `race` and then `game`.
 *
 * A player has one search, which ends with its connection. One whose match is still being
 * played is returned to it, and one who is playing another race is refused.
 */
export interface Seek {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "seek";
  level: "beginner" | "intermediate" | "expert";
  /**
   * Let strangers see the match in one's history, if the opponent agrees.
   */
  listed?: boolean;
}
/**
 * End one's search with an unrated match against a bot of the `ladder`. Answer: `race`.
 */
export interface SeekBot {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "seek_bot";
  level: "beginner" | "intermediate" | "expert";
  /**
   * One that is open. By default it is the highest of those.
   */
  bot?: string | null;
  listed?: boolean;
}
/**
 * Answer: `welcome`.
 */
export interface SetFace {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "set_face";
  /**
   * Four digits: the colour, the shape, the hat and the feature.
   */
  face: string;
}
/**
 * Become the player of a device code or recovery key. Answer: `welcome`, with a new token.
 *
 * It may also be a connection's first message, in place of `hello`.
 */
export interface SignIn {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "sign_in";
  secret: string;
  /**
   * A random string. If the answer is lost, a device code works again with the same one.
   */
  attempt?: string | null;
}
/**
 * Void every token but this connection's, and any unused device code. Answer: `done`.
 */
export interface SignOutOthers {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "sign_out_others";
}
/**
 * From the host: start the countdown, or the rematch of a finished race.
 *
 * In an event, this starts the next round early. A match has no host: each racer asks.
 */
export interface StartRace {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "start_race";
  race: string;
}
/**
 * Stop the repeats of an answer. `player` is for `playing`, and `team` for `next_board`.
 */
export interface Unfollow {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "unfollow";
  topic: "player" | "leaderboard" | "race" | "team" | "seekers" | "challenge" | "challenges" | "reactions";
}
/**
 * Answer: `done`. If the pairing was quicker, its `race` comes first.
 */
export interface Unseek {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "unseek";
}
export interface Unwatch {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "unwatch";
  game: string;
}
/**
 * Answer: `game`, then its updates.
 */
export interface Watch {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "watch";
  game: string;
  /**
   * True for a thumbnail: it is not counted as a spectator, and resumes nothing.
   */
  preview?: boolean;
}
/**
 * Only a player who has asked this can be challenged. Answer: `challenged`, on every change.
 */
export interface WatchChallenges {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "watch_challenges";
}
/**
 * Follow a race without taking a seat. Answer: `race`, again on every change.
 */
export interface WatchRace {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "watch_race";
  race: string;
  /**
   * Until the next `watch_race`, list at most eight players: the leaders and one's rivals.
   */
  compact?: boolean;
}
/**
 * Answer: `done`, and then a `reaction` for each.
 */
export interface WatchReactions {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "watch_reactions";
  race: string;
}
/**
 * Answer: `seekers`, again on every change.
 */
export interface WatchSeekers {
  /**
   * Comes back on the direct answer or the error. An `update` is known by its `n` instead.
   */
  ref?: number | null;
  type: "watch_seekers";
}
/**
 * What only the player may know of themselves.
 */
export interface AccountState {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "account";
  has_recovery_key: boolean;
  moderator?: boolean;
}
export interface Audit {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "audit";
  /**
   * The latest first.
   */
  entries: AuditEntry[];
  people: Person[];
  /**
   * Those of `people` who are banned now.
   */
  banned: string[];
}
export interface AuditEntry {
  at: number;
  /**
   * As in `livemines admin`.
   */
  action: string;
  /**
   * The moderator. Without it, the command line.
   */
  by?: string;
  player?: string;
  detail: string;
  former_name?: string;
  /**
   * Both are there for a rename, until its player is deleted.
   */
  new_name?: string;
}
export interface Person {
  /**
   * The look that they chose. Without it, the page draws one from their id.
   */
  face?: string;
  id: string;
  name: string;
  bot: boolean;
}
export interface BoardChallenge {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "board_challenge";
  challenge: string;
  level: "beginner" | "intermediate" | "expert" | "custom";
  width: number;
  height: number;
  mines: number;
  challenger: ChallengeRun;
  /**
   * The times at which the challenger had cleared 1%, 2% and so on to 100%.
   */
  pace: number[];
  /**
   * The latest 30 and the viewer's own, the best first.
   */
  attempts: ChallengeRun[];
}
export interface ChallengeRun {
  player: Person;
  status: "ready" | "playing" | "paused" | "won" | "lost";
  /**
   * From the moment when the opening, which everyone is given, was shown.
   */
  time_ms: number;
  progress: number;
  helped: boolean;
  /**
   * Once it has ended, and only for the challenger and those whose own attempt has ended.
   */
  game?: string;
}
export interface BoardChallenges {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "board_challenges";
  /**
   * The last 20 that the player made or took up, the latest first.
   */
  challenges: ChallengeSummary[];
}
export interface ChallengeSummary {
  challenge: string;
  challenger: Person;
  level: "beginner" | "intermediate" | "expert" | "custom";
  time_ms: number;
  /**
   * How many have been begun.
   */
  attempts: number;
}
/**
 * A player's ranked solo wins at one level. Unlisted games are only in one's own.
 */
export interface Career {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "career";
  /**
   * The weeks that have a win, the oldest first.
   */
  weeks: CareerWeek[];
  /**
   * Each win that beat all before it, the oldest first.
   */
  records: BestTime[];
}
export interface CareerWeek {
  /**
   * The UTC date, as YYYY-MM-DD.
   */
  monday: string;
  wins: number;
  best: BestTime;
  median_ms: number;
  /**
   * The median.
   */
  bbbv_per_second?: number;
}
export interface BestTime {
  time_ms: number;
  /**
   * Left out for strangers if it is unlisted. On the combined ranking, the latest of the three,
   * and for a run of games, the last.
   */
  game?: string;
  /**
   * Milliseconds since 1970.
   */
  ended_at: number;
  bbbv?: number;
  bbbv_per_second?: number;
}
export interface Cases {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "cases";
  cases: Case[];
}
export interface Case {
  player: Person;
  reports: number;
  /**
   * The name at the time of the first report.
   */
  reported_name?: string;
  win?: Win;
  /**
   * The case is about this club's name, and `player` owned it. With neither, it is theirs.
   */
  club?: string;
  /**
   * Reports stay open during a timed ban.
   */
  banned: boolean;
}
export interface Win {
  game: string;
  level: "beginner" | "intermediate" | "expert" | "custom";
  time_ms: number;
  ranked: boolean;
  signs: Sign[];
}
export interface Sign {
  text: string;
  text_phrase: Phrase;
}
/**
 * A sentence's key in the page's catalogue, and the values that go in it.
 */
export interface Phrase {
  key: string;
  params: {
    [k: string]: string | number | Phrase;
  };
}
export interface ChallengeSent {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "challenge_sent";
  status: "pending" | "accepted" | "declined" | "expired";
  race?: string;
}
/**
 * The challenge that awaits an answer. With none, it has no fields.
 */
export interface Challenged {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "challenged";
  challenge?: string;
  by?: Person;
  level?: "beginner" | "intermediate" | "expert";
}
export interface Claims {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "claims";
  /**
   * The imports that one has claimed.
   */
  games: string[];
}
export interface ClubBests {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "club_bests";
  /**
   * Their best times on the club's boards.
   */
  members: MemberBests[];
}
export interface MemberBests {
  player: Person;
  times_ms: {
    [k: string]: number;
  };
}
/**
 * It also goes, unasked, to every other member who is connected.
 */
export interface ClubCall {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "club_call";
  club: string;
  name: string;
  by: Person;
  race: string;
}
export interface ClubInvitation {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "club_invitation";
  club: string;
  name: string;
  members: number;
  joined: boolean;
}
export interface ClubNews {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "club_news";
  until: number;
  seasons: Won[];
  weeks: Won[];
  /**
   * The latest ten times that another's time beat the player's.
   */
  beaten: Beaten[];
}
export interface Won {
  season: number;
  /**
   * Left out for the season itself.
   */
  week_of_season?: number;
  by: Person[];
}
export interface Beaten {
  by: Person;
  week: number;
  board: number;
  time_ms: number;
  own_time_ms: number;
}
export interface ClubRivalry {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "club_rivalry";
  won: number;
  lost: number;
  tied: number;
}
export interface ClubSeason {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "club_season";
  club: string;
  season: number;
  this_season: number;
  first_week: number;
  weeks: number;
  /**
   * How many of a player's weeks count, the best first.
   */
  counted_weeks: number;
  /**
   * Empty until it is over.
   */
  champions: Person[];
  standings: SeasonStanding[];
}
export interface SeasonStanding {
  /**
   * The look that they chose. Without it, the page draws one from their id.
   */
  face?: string;
  player: string;
  name: string;
  bot: boolean;
  place: number;
  points: number;
  /**
   * The points of each week so far, or null for one that was missed.
   */
  weeks: (number | null)[];
}
export interface ClubState {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "club";
  club: string;
  name: string;
  invite: string;
  owner: string;
  now: number;
  this_week: number;
  settings: ClubSettings;
  /**
   * The longest-standing first.
   */
  members: ClubMember[];
  week: ClubWeek;
  /**
   * A race to which the members were called in the last three minutes.
   */
  race?: string;
}
/**
 * The owner's latest choices.
 */
export interface ClubSettings {
  no_guess: boolean;
  hard: boolean;
  from_week: number;
  time_zone: string;
  levels: ("beginner" | "intermediate" | "expert")[];
  handicap: boolean;
  season_weeks: number;
}
export interface ClubMember {
  /**
   * The look that they chose. Without it, the page draws one from their id.
   */
  face?: string;
  player: string;
  name: string;
  bot: boolean;
  playing: boolean;
}
export interface ClubWeek {
  no_guess: boolean;
  hard: boolean;
  number: number;
  season: number;
  week_of_season: number;
  season_weeks: number;
  starts_at: number;
  ends_at: number;
  over: boolean;
  levels: ("beginner" | "intermediate" | "expert")[];
  handicap: boolean;
  /**
   * Everyone who has played in it, the best first.
   */
  standings: ClubStanding[];
}
export interface ClubStanding {
  /**
   * The look that they chose. Without it, the page draws one from their id.
   */
  face?: string;
  player: string;
  name: string;
  bot: boolean;
  /**
   * False for one who has left.
   */
  member: boolean;
  place: number;
  points: number;
  /**
   * Without handicaps.
   */
  plain_place: number;
  plain_points: number;
  /**
   * What their times are multiplied by.
   */
  handicap: number;
  runs: ClubRun[];
}
export interface ClubRun {
  board: number;
  /**
   * An attempt that the week's end cut short is `lost`.
   */
  status: "ready" | "playing" | "paused" | "won" | "lost";
  time_ms: number;
  progress: number;
  points: number;
  /**
   * For its player, those whose own attempt at the board has ended, and all after the week.
   */
  game?: string;
}
export interface Clubs {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "clubs";
  clubs: ClubSummary[];
}
export interface ClubSummary {
  club: string;
  name: string;
  members: number;
  /**
   * This week's boards that the player has not begun.
   */
  to_play: number;
}
export interface Daily {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "daily";
  /**
   * The UTC date, as YYYY-MM-DD.
   */
  day: string;
  next_in_ms: number;
  levels: DailyLevel[];
}
export interface DailyLevel {
  level: "beginner" | "intermediate" | "expert";
  finishers: number;
  /**
   * The viewer's attempt, if they have begun it.
   */
  game?: string;
  status?: "ready" | "playing" | "paused" | "won" | "lost";
  time_ms?: number;
  progress?: number;
  rank?: number;
}
export interface DailyCalendar {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "daily_calendar";
  month: string;
  today: string;
  /**
   * UTC days in a row, up to today or yesterday, on which the viewer won a daily board.
   */
  streak: number;
  best_streak: number;
  /**
   * The month's boards that are playable or that the viewer has played.
   */
  boards: CalendarBoard[];
}
export interface CalendarBoard {
  day: string;
  level: "beginner" | "intermediate" | "expert";
  /**
   * Whether its day has ended, so that `play_past_daily` has it.
   */
  playable: boolean;
  /**
   * The viewer's attempt, if it has ended.
   */
  game?: string;
  /**
   * `late` is a win after the board's day had ended.
   */
  outcome?: "won" | "late" | "lost";
  time_ms?: number;
}
export interface Done {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "done";
}
/**
 * A position to solve. A first move outside `answers` is wrong.
 */
export interface Drill {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "drill";
  pattern: "full" | "satisfied" | "1-1" | "1-2-1" | "1-2-2-1" | "pair" | "counter" | "deep" | "guess" | "chord";
  width: number;
  height: number;
  /**
   * In cell characters. Every flag is right.
   */
  rows: string[];
  /**
   * The counter: mines minus flags.
   */
  mines_left: number;
  task: string;
  task_phrase?: Phrase;
  /**
   * What the player is to do to the cells in `answers`.
   */
  action: "reveal" | "flag" | "chord";
  answers: [number, number][];
  /**
   * Always `any`: one answer is enough.
   */
  need: "all" | "any";
  /**
   * For each answer, the cells that it changes.
   */
  outcomes: [number, number, string][][];
  /**
   * Each covered cell's chance of a mine, to say why a wrong answer was wrong.
   */
  probability: (number | null)[][];
  explanation: string;
  explanation_phrase?: Phrase;
  reason?: Reason;
}
/**
 * The easiest proof of a safe cell: given `known`, its `numbers` settle its cells.
 */
export interface Reason {
  pattern: "full" | "satisfied" | "1-1" | "1-2-1" | "1-2-2-1" | "pair" | "counter" | "deep" | "guess";
  /**
   * The open cells that it reads. Empty if the mine counter is enough.
   */
  numbers: [number, number][];
  safe: [number, number][];
  /**
   * The covered cells that it settles.
   */
  mines: [number, number][];
  text: string;
  text_phrase?: Phrase;
  /**
   * Mines that are plain to see, and are subtracted first.
   */
  known: [number, number][];
  /**
   * The numbers that prove those `known` mines which have no flag.
   */
  premises?: [number, number][];
  /**
   * The whole proof in order. The last step shows the safe cells.
   */
  steps: Step[];
}
/**
 * One deduction, to draw on the board.
 */
export interface Step {
  pattern: "full" | "satisfied" | "1-1" | "1-2-1" | "1-2-2-1" | "pair" | "counter" | "deep" | "guess";
  /**
   * The open cells that it reads. Empty if the mine counter is enough.
   */
  numbers: [number, number][];
  safe: [number, number][];
  /**
   * The covered cells that it settles.
   */
  mines: [number, number][];
  text: string;
  text_phrase?: Phrase;
}
export interface Error {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "error";
  code: "bad_message" | "not_found" | "forbidden" | "out_of_order" | "game_over" | "rate_limited" | "unavailable";
  message: string;
  phrase?: Phrase1;
  game?: string;
  n?: number;
  retry_ms?: number;
}
/**
 * A sentence's key in the page's catalogue, and the values that go in it.
 */
export interface Phrase1 {
  key: string;
  params: {
    [k: string]: string | number | Phrase;
  };
}
export interface ExportPage {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "export";
  /**
   * On the first page. Milliseconds since 1970.
   */
  first_visit?: number;
  profile?: Profile;
  /**
   * This page's part of the whole history.
   */
  history: PastGame[];
  /**
   * On the first page.
   */
  ratings?: RatingRecord[];
  /**
   * On the first page.
   */
  ladder?: LadderWin[];
  /**
   * On the first page.
   */
  challenges?: ChallengeSummary[];
  insights?: InsightsRecord;
  /**
   * On the first page.
   */
  clubs?: ClubRecord[];
  moderation?: ModerationRecord;
  puzzles?: PuzzleData;
  /**
   * A replay for each game that has one, and the visible board of each other game.
   */
  games: (Replay | GameState)[];
  /**
   * The player's own paths in those games.
   */
  pointers: PointerPath[];
  next?: string;
}
/**
 * On the first page, with the latest 200 entries of the history.
 */
export interface Profile {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "profile";
  player: Person;
  levels: LevelRecord[];
  /**
   * For each level at which the player has had a rated match.
   */
  ratings: Rating[];
  /**
   * The length of the whole history. Unlisted games are only in one's own.
   */
  total: number;
  /**
   * The latest first.
   */
  history: PastGame[];
}
/**
 * A player's solo games at one level. Unlisted games are counted only in one's own.
 */
export interface LevelRecord {
  no_guess: boolean;
  hard: boolean;
  level: "beginner" | "intermediate" | "expert";
  /**
   * Games that ended.
   */
  played: number;
  won: number;
  /**
   * Games that were left for a new one, and have not ended since.
   */
  given_up: number;
  win_streak: number;
  best_win_streak: number;
  /**
   * The most wins in 100 games in a row.
   */
  mastery: number;
  rank?: number;
  best: BestTime[];
}
export interface Rating {
  level: "beginner" | "intermediate" | "expert";
  rating: number;
  games: number;
  /**
   * With fewer than ten games. Such a rating is not ranked.
   */
  provisional: boolean;
}
export interface PastGame {
  no_guess: boolean;
  hard: boolean;
  game: string;
  level: "beginner" | "intermediate" | "expert" | "custom";
  mode: "solo" | "practice" | "coop" | "race" | "daily" | "challenge" | "club" | "imported";
  status: "ready" | "playing" | "paused" | "won" | "lost";
  ended_at: number;
  /**
   * The ranked time, pauses included.
   */
  time_ms: number;
  /**
   * The personal clock, which waits during pauses.
   */
  clock_ms?: number;
  progress: number;
  /**
   * Whether it counts in the win rate and the streak.
   */
  counted: boolean;
  bbbv?: number;
  /**
   * By `time_ms`.
   */
  bbbv_per_second?: number;
  efficiency?: number;
  unranked?: string;
  unranked_phrase?: Phrase;
}
export interface RatingRecord {
  level: "beginner" | "intermediate" | "expert";
  rating: number;
  games: number;
  /**
   * With fewer than ten games. Such a rating is not ranked.
   */
  provisional: boolean;
  rank?: number;
  /**
   * The latest, oldest first.
   */
  changes: RatingChange[];
}
export interface RatingChange {
  /**
   * Milliseconds since 1970.
   */
  at: number;
  /**
   * After the change.
   */
  rating: number;
  change: number;
  /**
   * What a cheat had taken, given back.
   */
  refund?: true;
}
export interface LadderWin {
  level: "beginner" | "intermediate" | "expert";
  bot: string;
  won_at: number;
}
/**
 * On the first page.
 */
export interface InsightsRecord {
  games: GameInsight[];
  claimed_imports: string[];
}
/**
 * What is kept of one analysed game. This is a stored format.
 */
export interface GameInsight {
  game: string;
  won: boolean;
  timed_moves: number;
  /**
   * The moves whose waits are evidence, and the sum of those waits.
   */
  timed_ms: number;
  progress: number;
  easy_ms?: number;
  parts: {
    [k: string]: PartSpent;
  };
  clicks?: Clicks;
  cause?: "slip" | "wrong_chord" | "misread" | "needless_guess" | "poor_guess" | "luck";
  fatal_move?: number;
  win_allowed: boolean;
}
export interface PartSpent {
  /**
   * Below zero for a pattern that was quicker than an easy move.
   */
  ms: number;
  /**
   * Of `ms`, if the player's usual unevenness were its only cause.
   */
  variance: number;
  worst_move: number;
  worst_ms: number;
}
/**
 * For a win.
 */
export interface Clicks {
  made: number;
  /**
   * The boards' ZiNi.
   */
  fewest: number;
  /**
   * Those that opened nothing and placed no flag.
   */
  wasted: number;
  /**
   * Flags that no chord used.
   */
  idle_flags: number;
}
/**
 * What a club holds about a player.
 */
export interface ClubRecord {
  club: string;
  /**
   * Left out, like `joined_at`, of a club that they have left.
   */
  name?: string;
  joined_at?: number;
  owner: boolean;
  results: ClubResult[];
}
export interface ClubResult {
  week: number;
  board: number;
  game: string | null;
  status: ("ready" | "playing" | "paused" | "won" | "lost") | null;
  time_ms: number;
  progress: number;
}
/**
 * On the first page.
 */
export interface ModerationRecord {
  /**
   * The player's own that are still open.
   */
  reports: FiledReport[];
  /**
   * What was done about the player, without by whom.
   */
  actions: AuditEntry[];
  address_hash?: string;
}
export interface FiledReport {
  at: number;
  player: string;
  game?: string;
}
/**
 * On the first page.
 */
export interface PuzzleData {
  rating: number;
  answers: PastAnswer[];
  mistakes: KeptMistake[];
  rushes: RushBest[];
  latest_rush?: RushState;
}
export interface PastAnswer {
  puzzle: string;
  at: number;
  right: boolean;
  change?: number;
}
export interface KeptMistake {
  /**
   * In cell characters. Every flag is on a certain mine.
   */
  rows: string[];
  /**
   * The whole board's total, flagged ones included.
   */
  mines: number;
  game: string;
  move: number;
  mistake: "fatal" | "slow";
  tries: number;
  /**
   * It is left out once the mistake is learned.
   */
  due_at?: number;
}
export interface RushBest {
  /**
   * A UTC day, or `all`.
   */
  period: string;
  score: number;
  at: number;
}
/**
 * A run of three minutes, which the third miss ends.
 */
export interface RushState {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "rush";
  rush: string;
  /**
   * How many puzzles have been answered.
   */
  n: number;
  score: number;
  /**
   * The ids of the missed puzzles, to ask for with `puzzle`.
   */
  missed: string[];
  /**
   * 0 once the run is over.
   */
  left_ms: number;
  board?: PuzzleBoard;
}
/**
 * The puzzle to answer now, with a certainly safe cell.
 */
export interface PuzzleBoard {
  /**
   * In cell characters. Every flag is on a certain mine.
   */
  rows: string[];
  /**
   * The whole board's total, flagged ones included.
   */
  mines: number;
}
export interface Replay {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "replay";
  no_guess: boolean;
  hard: boolean;
  game: string;
  width: number;
  height: number;
  layout: string[];
  /**
   * [ms on the game's own clock, action, x, y]
   */
  moves: [number, "reveal" | "flag" | "unflag" | "chord", number, number][];
  status: "ready" | "playing" | "paused" | "won" | "lost";
  time_ms: number;
  /**
   * When it first opened more than its first opening. A race against it counts from there.
   */
  race_from_ms: number;
  /**
   * [the index of the move that ended a pause, the ms that the game's own clock waited]
   */
  pauses: [number, number][];
  rules: Rules;
  bbbv: number;
  openings: number;
  islands: number;
  level: "beginner" | "intermediate" | "expert" | "custom";
  mines: number;
  mode: "solo" | "practice" | "coop" | "race" | "daily" | "challenge" | "club" | "imported";
  ended_at: number;
  players: Person[];
  /**
   * In co-op, each seat's colour from 0 to 8. A player keeps theirs from board to board.
   */
  colors?: number[];
  origin?: Origin;
  /**
   * Who made each move.
   */
  seats: number[];
  /**
   * The board before the first move.
   */
  start: string[];
  /**
   * The cells that each move changed, so that a viewer needs no rules.
   */
  frames: [number, number, string][][];
  result: Result;
  /**
   * The board as an MBF file, in base64.
   */
  mbf: string;
}
/**
 * What a game's mode allows.
 */
export interface Rules {
  clock_starts: "first_reveal" | "creation";
  pauses: "on_request" | "when_all_left" | "never";
  /**
   * Whether the coach gives hints.
   */
  helped: boolean;
  /**
   * Whether a win can enter a leaderboard.
   */
  ranked: boolean;
  /**
   * Whether it counts in the win rate and the streak.
   */
  counted: boolean;
  /**
   * Whether the board stays secret after the game's end, until its round ends.
   */
  sealed: boolean;
  /**
   * Whether several players move on the one board.
   */
  shared: boolean;
  /**
   * Whether it was played in another program, and so is no part of anyone's history.
   */
  imported: boolean;
  /**
   * Whether it is a player's one try at a board that others are given too.
   */
  attempt: boolean;
}
/**
 * Of an imported game. `players` then has whoever brought the file.
 */
export interface Origin {
  format: string;
  program: string;
  /**
   * The name in the file, which nobody has checked. It may be empty.
   */
  player: string;
  /**
   * The file does not say how the name is encoded, so its letters may be misread.
   */
  name_guessed?: boolean | null;
}
/**
 * How a game ended. Figures that describe the board wait until its race is over.
 */
export interface Result {
  /**
   * The personal clock.
   */
  time_ms: number;
  /**
   * The ranked time, pauses included.
   */
  elapsed_ms: number;
  clicks: number;
  no_flag: boolean;
  bbbv?: number;
  bbbv_cleared?: number;
  bbbv_per_second?: number;
  /**
   * 3BV cleared over clicks: 1 is 100%.
   */
  efficiency?: number;
  /**
   * Why a win is not ranked.
   */
  unranked?: string;
  unranked_phrase?: Phrase;
  /**
   * The player's place after a ranked win: all-time, or on the daily board.
   */
  rank?: number;
  previous_rank?: number;
  /**
   * Whether this game is the one that holds the player's place.
   */
  personal_best: boolean;
}
/**
 * The whole game. It replaces the client's state, even if its version is lower.
 */
export interface GameState {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "game";
  no_guess: boolean;
  hard: boolean;
  game: string;
  level: "beginner" | "intermediate" | "expert" | "custom";
  width: number;
  height: number;
  mines: number;
  status: "ready" | "playing" | "paused" | "won" | "lost";
  version: number;
  /**
   * The receiver's own count of moves.
   */
  n: number;
  mines_left: number;
  /**
   * The personal clock, now.
   */
  time_ms: number;
  /**
   * The ranked time, now.
   */
  elapsed_ms: number;
  rows: string[];
  mode: "solo" | "practice" | "coop" | "race" | "daily" | "challenge" | "club" | "imported";
  rules: Rules;
  listed: boolean;
  /**
   * By seat. The owner is first.
   */
  players: Person[];
  /**
   * In co-op, each seat's colour from 0 to 8. A player keeps theirs from board to board.
   */
  colors?: number[];
  /**
   * The receiver's seat. A spectator has none.
   */
  seat?: number;
  /**
   * Where the last move was made.
   *
   * @minItems 2
   * @maxItems 2
   */
  last?: [number, number];
  /**
   * Why this game cannot be ranked, if that is known already.
   */
  unranked?: string;
  unranked_phrase?: Phrase;
  /**
   * What `join_game` needs. Only the players of a co-op game get it.
   */
  invite?: string;
  race?: string;
  day?: string;
  result?: Result;
  /**
   * The covered cells that the open numbers prove safe, each with its digit. See `hello`.
   */
  ahead?: [number, number, string][];
}
export interface PointerPath {
  game: string;
  seat: number;
  path: [number, number, number, number][];
}
export interface Feats {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "feats";
  /**
   * The wins in a row up to this one, if it counts for a streak.
   */
  streak?: number;
  /**
   * The player's best ranked time at that level before this game, on any sort of board.
   */
  best_before_ms?: number;
  /**
   * The measures in which this game holds the player's all-time record.
   */
  bests: ("time" | "speed" | "efficiency" | "streak" | "mastery" | "win_rate")[];
}
export interface FewestClicks {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "fewest_clicks";
  game: string;
  /**
   * The board's ZiNi. It comes from a greedy search, so a player can now and then do better.
   */
  clicks: number;
}
export interface FoundRace {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "found_race";
  race: string;
}
/**
 * Show it in stages: `verdict`; then `look` with `where`; then `reason` or `guess`, and `text`.
 *
 * It is out of date once another cell opens. Flags do not change what it proves.
 */
export interface Hint {
  /**
   * Each cell's exact chance of a mine, by row. Null for an open cell.
   */
  probability: (number | null)[][];
  safe: [number, number][];
  /**
   * Every certain cell.
   */
  mines: [number, number][];
  pattern: "full" | "satisfied" | "1-1" | "1-2-1" | "1-2-2-1" | "pair" | "counter" | "deep" | "guess";
  /**
   * The reason, in words.
   */
  text: string;
  text_phrase?: Phrase;
  safe_exists: boolean;
  /**
   * Whether a safe move exists, in words.
   */
  verdict: string;
  verdict_phrase?: Phrase;
  look?: Area;
  /**
   * Where to look, in words.
   */
  where: string;
  where_phrase?: Phrase;
  reason?: Reason;
  guess?: Guess;
  /**
   * Flags on cells that are certainly safe.
   */
  wrong_flags: [number, number][];
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "hint";
  game: string;
  /**
   * The latest version of the game for which it is known to hold.
   */
  version: number;
}
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}
/**
 * The best cell to try when none is safe, or the best first click.
 */
export interface Guess {
  /**
   * @minItems 2
   * @maxItems 2
   */
  cell: [number, number];
  /**
   * The chance of a mine there, from 0 to 1.
   */
  risk: number;
  /**
   * The exact chance to clear the board with best play from this guess on, if it is known.
   */
  win?: number;
}
export interface HistoryPage {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "history";
  /**
   * How many match. Unlisted games are only in one's own history.
   */
  total: number;
  /**
   * The latest first.
   */
  games: PastGame[];
}
export interface Imports {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "imports";
  games: ImportedGame[];
  offset: number;
  page_size: number;
  total: number;
}
export interface ImportedGame {
  game: string;
  origin: Origin1;
  level: "beginner" | "intermediate" | "expert" | "custom";
  status: "ready" | "playing" | "paused" | "won" | "lost";
  time_ms: number;
  bbbv: number;
  imported_at: number;
}
/**
 * Where an imported game came from.
 */
export interface Origin1 {
  format: string;
  program: string;
  /**
   * The name in the file, which nobody has checked. It may be empty.
   */
  player: string;
  /**
   * The file does not say how the name is encoded, so its letters may be misread.
   */
  name_guessed?: boolean | null;
}
/**
 * Ask again until `complete`. Until then only `games` and `costs` are filled.
 */
export interface Insights {
  /**
   * Those analysed so far. A game with a hint is left out.
   */
  games: number;
  /**
   * The most costly first.
   */
  costs: Cost[];
  /**
   * How many more games it takes to give advice.
   */
  games_needed: number;
  /**
   * Up to three, the largest `share` first.
   */
  findings: Finding[];
  easy_ms?: number;
  wins: number;
  /**
   * The wins, and each loss by a mistake whose board careful play would then have cleared.
   */
  wins_allowed: number;
  /**
   * The commonest first.
   */
  deaths: Deaths[];
  clicks?: Clicks1;
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "insights";
  level: "beginner" | "intermediate" | "expert";
  complete: boolean;
  /**
   * Games that are still to be analysed.
   */
  waiting: number;
}
export interface Cost {
  part:
    | "full"
    | "satisfied"
    | "1-1"
    | "1-2-1"
    | "1-2-2-1"
    | "pair"
    | "counter"
    | "deep"
    | "guess"
    | "flagging"
    | "travel"
    | "wasted";
  /**
   * For a pattern, the time above the player's own easy move.
   */
  ms_per_game: number;
}
/**
 * Something that the player would gain from.
 */
export interface Finding {
  part:
    | (
        | "full"
        | "satisfied"
        | "1-1"
        | "1-2-1"
        | "1-2-2-1"
        | "pair"
        | "counter"
        | "deep"
        | "guess"
        | "flagging"
        | "travel"
        | "wasted"
      )
    | ("slip" | "wrong_chord" | "misread" | "needless_guess" | "poor_guess" | "luck");
  text: string;
  text_phrase?: Phrase;
  /**
   * Of the time, or for a cause of losing, of the games.
   */
  share: number;
  ms_per_game?: number;
  /**
   * `ms_per_game`, or a cause's `share`, in runs of games from old to new. It may be empty.
   */
  trend: number[];
  /**
   * The newer half of the games against the older. `steady` is within what chance explains.
   */
  change?: "better" | "worse" | "steady";
  examples: Example[];
  /**
   * What to practise.
   */
  drill?: "full" | "satisfied" | "1-1" | "1-2-1" | "1-2-2-1" | "pair" | "counter" | "deep" | "guess" | "chord";
}
export interface Example {
  game: string;
  move: number;
  cost_ms?: number;
}
export interface Deaths {
  cause: "slip" | "wrong_chord" | "misread" | "needless_guess" | "poor_guess" | "luck";
  games: number;
}
/**
 * Averages over the wins.
 */
export interface Clicks1 {
  made: number;
  /**
   * The boards' ZiNi.
   */
  fewest: number;
  /**
   * Those that opened nothing and placed no flag.
   */
  wasted: number;
  /**
   * Flags that no chord used.
   */
  idle_flags: number;
}
export interface Ladder {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "ladder";
  level: "beginner" | "intermediate" | "expert";
  /**
   * The slowest first.
   */
  bots: Rung[];
}
export interface Rung {
  bot: string;
  name: string;
  /**
   * Its median time at this level.
   */
  time_ms: number;
  open: boolean;
  beaten: boolean;
}
export interface Leaderboard {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "leaderboard";
  no_guess: boolean;
  hard: boolean;
  level: "beginner" | "intermediate" | "expert" | "combined";
  by: "time" | "speed" | "efficiency" | "streak" | "mastery" | "win_rate";
  bots: boolean;
  no_flag: boolean;
  period: "all" | "week" | "today" | "daily";
  total: number;
  offset: number;
  rows: Row[];
  you?: Row;
  /**
   * The viewer's own ten best times.
   */
  best: BestTime[];
}
export interface Row {
  /**
   * The look that they chose. Without it, the page draws one from their id.
   */
  face?: string;
  time_ms: number;
  /**
   * Left out for strangers if it is unlisted. On the combined ranking, the latest of the three,
   * and for a run of games, the last.
   */
  game?: string;
  /**
   * Milliseconds since 1970.
   */
  ended_at: number;
  bbbv?: number;
  bbbv_per_second?: number;
  rank: number;
  player: string;
  name: string;
  /**
   * What is ranked, in the unit that a `result` has for it. A win rate runs from 0 to 1.
   */
  value: number;
  /**
   * On the combined ranking: the beginner, intermediate and expert times.
   */
  parts?: BestTime[];
}
export interface LiveList {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "live";
  /**
   * The most interesting first.
   */
  games: LiveGame[];
  /**
   * Those that can be joined.
   */
  races: OpenRace[];
  running: RunningRace[];
}
export interface LiveGame {
  /**
   * The look that they chose. Without it, the page draws one from their id.
   */
  face?: string;
  no_guess: boolean;
  hard: boolean;
  game: string;
  level: "beginner" | "intermediate" | "expert" | "custom";
  name: string;
  progress: number;
  player: string;
  bot: boolean;
  mode: "solo" | "practice" | "coop" | "race" | "daily" | "challenge" | "club" | "imported";
  time_ms: number;
}
export interface OpenRace {
  no_guess: boolean;
  hard: boolean;
  race: string;
  level: "beginner" | "intermediate" | "expert";
  /**
   * The host's name.
   */
  host: string;
  seats: number;
  name?: string;
  rounds?: number;
  starts_in_ms?: number;
}
export interface RunningRace {
  no_guess: boolean;
  hard: boolean;
  race: string;
  level: "beginner" | "intermediate" | "expert";
  name?: string;
  /**
   * Up to two.
   */
  leaders: Person[];
  seats: number;
  round: number;
  rounds?: number;
}
export interface NextBoard {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "next_board";
  after: string;
  /**
   * The later board that the team has going, if any. `next_game` takes a seat at it.
   */
  game?: string;
}
export interface PlayerRatings {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "ratings";
  /**
   * For each level at which the player has had a rated match.
   */
  ratings: RatingRecord[];
}
export interface Playing {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "playing";
  player: Person;
  game?: string;
  /**
   * Where the player has gone since `game`, to a board that followers may not see.
   */
  elsewhere?: "race" | "daily" | "challenge" | "club";
}
/**
 * Sent to a game's spectators and its other players. Any of these may be left out.
 */
export interface PointerMoved {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "pointer";
  game: string;
  seat: number;
  path: [number, number, number, number][];
}
export interface Pointers {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "pointers";
  game: string;
  /**
   * One for each player who has one.
   */
  paths: PointerPath[];
}
export interface Pong {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "pong";
}
export interface PosedPuzzle {
  /**
   * In cell characters. Every flag is on a certain mine.
   */
  rows: string[];
  /**
   * The whole board's total, flagged ones included.
   */
  mines: number;
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "puzzle";
  puzzle: string;
  /**
   * What the answer does to its cell. Only the drills `full` and `chord` do not reveal.
   */
  action: "reveal" | "flag" | "chord";
  task: string;
  task_phrase?: Phrase;
  /**
   * Only for a drill.
   */
  pattern?: "full" | "satisfied" | "1-1" | "1-2-1" | "1-2-2-1" | "pair" | "counter" | "deep" | "guess" | "chord";
  /**
   * For an own mistake: the game that it is from. The board is mirrored or turned.
   */
  game?: string;
  mistake?: "fatal" | "slow";
  look?: Area1;
}
/**
 * For an own mistake on a large board: the part that matters.
 */
export interface Area1 {
  x: number;
  y: number;
  width: number;
  height: number;
}
export interface Profile1 {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "profile";
  player: Person;
  levels: LevelRecord[];
  /**
   * For each level at which the player has had a rated match.
   */
  ratings: Rating[];
  /**
   * The length of the whole history. Unlisted games are only in one's own.
   */
  total: number;
  /**
   * The latest first.
   */
  history: PastGame[];
}
/**
 * How the player's puzzles have gone.
 */
export interface PuzzleRecord {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "puzzle_record";
  rating: number;
  provisional: boolean;
  /**
   * Rated puzzles.
   */
  tried: number;
  solved: number;
  mistakes_learned: number;
  /**
   * When the next known mistake is due. Games are searched only when one is asked for.
   */
  next_mistake_in_ms?: number;
  best_rush?: number;
}
export interface PuzzleResult {
  /**
   * Every right answer.
   */
  answers: [number, number][];
  /**
   * What the answer changed on the board, if it was right.
   */
  cells: [number, number, string][];
  /**
   * The chance of a mine at the answered cell.
   */
  risk?: number;
  reason?: Reason1;
  text: string;
  text_phrase?: Phrase;
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "puzzle_result";
  puzzle: string;
  right: boolean;
  /**
   * The player's puzzle rating now. Drills, own mistakes and Rush do not change it.
   */
  rating: number;
  provisional: boolean;
  /**
   * What the player's first answer to this puzzle did to their rating, if it was rated.
   */
  change?: number;
  /**
   * The player had answered this puzzle before, so this answer changed nothing.
   */
  repeated: boolean;
  puzzle_rating?: number;
  /**
   * For an own mistake: when it comes back. It is left out once the mistake is learned.
   */
  returns_in_ms?: number;
}
/**
 * The easiest proof of a safe cell: given `known`, its `numbers` settle its cells.
 */
export interface Reason1 {
  pattern: "full" | "satisfied" | "1-1" | "1-2-1" | "1-2-2-1" | "pair" | "counter" | "deep" | "guess";
  /**
   * The open cells that it reads. Empty if the mine counter is enough.
   */
  numbers: [number, number][];
  safe: [number, number][];
  /**
   * The covered cells that it settles.
   */
  mines: [number, number][];
  text: string;
  text_phrase?: Phrase;
  /**
   * Mines that are plain to see, and are subtracted first.
   */
  known: [number, number][];
  /**
   * The numbers that prove those `known` mines which have no flag.
   */
  premises?: [number, number][];
  /**
   * The whole proof in order. The last step shows the safe cells.
   */
  steps: Step[];
}
export interface QrCode {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "qr_code";
  /**
   * `#` is dark and `.` is light. The margin is not included.
   */
  rows: string[];
}
export interface RacePlaces {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "race_places";
  /**
   * Left out are games of unfinished rounds, and other players' games in unlisted races.
   */
  places: RacePlace[];
}
export interface RacePlace {
  game: string;
  race: string;
  place: number;
  racers: number;
  /**
   * The best three.
   */
  opponents: Person[];
  /**
   * False if the round had one racer, or was void. The place then means nothing.
   */
  scored: boolean;
}
export interface RaceRound {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "race_round";
  race: string;
  round: number;
  level: "beginner" | "intermediate" | "expert";
  scored: boolean;
  ended_at: number;
  ended_by_host?: true;
  /**
   * The best first.
   */
  rows: RoundRow[];
}
export interface RoundRow {
  /**
   * The look that they chose. Without it, the page draws one from their id.
   */
  face?: string;
  player: string;
  name: string;
  bot: boolean;
  game: string;
  place: number;
  points: number;
  status: "ready" | "playing" | "paused" | "won" | "lost";
  progress: number;
  time_ms: number;
  out?: "idle" | "absent" | "left" | "time" | "void" | "decided";
  /**
   * The host has removed them since, so these points no longer count.
   */
  removed?: true;
  /**
   * Their place in the whole race as it stands now, if they still have a seat.
   */
  standing?: number;
}
export interface RaceState {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "race";
  no_guess: boolean;
  hard: boolean;
  race: string;
  status: "lobby" | "countdown" | "running" | "finished";
  players: Racer[];
  level: "beginner" | "intermediate" | "expert";
  open_boards: boolean;
  /**
   * Empty if there is none.
   */
  host: string;
  round: number;
  starts_in_ms?: number;
  ends_in_ms?: number;
  /**
   * How many have a seat. A compact answer lists fewer.
   */
  seats: number;
  /**
   * How many were dealt into this round.
   */
  racing: number;
  /**
   * How many of those are done.
   */
  done: number;
  rated: boolean;
  /**
   * Whether the server chose the racers. Nobody else can join, and a rematch needs them all.
   */
  match: boolean;
  name?: string;
  /**
   * For `find_race`.
   */
  code?: string;
  rounds?: number;
  next_level: "beginner" | "intermediate" | "expert";
  /**
   * Until the next countdown begins by itself.
   */
  next_in_ms?: number;
  held: boolean;
  /**
   * Its start came with too few racers. Unless it is `over`, it starts once it has two.
   */
  start_missed?: true;
  /**
   * Whether there will be no further round.
   */
  over: boolean;
  winner?: Person1;
  /**
   * The first three places of the finished round, or of an event so far.
   */
  podium?: PodiumStep[];
  next_bot?: BotCard;
  /**
   * False if the finished round had one racer, or was void.
   */
  scored: boolean;
  /**
   * The host ended this round early. Those still playing are `out` for `time`.
   */
  ended_by_host?: true;
  /**
   * How long a racer may go without a move.
   */
  idle_ms: number;
  /**
   * How long before the first move, if that differs. Making none voids the round.
   */
  first_move_ms?: number;
  /**
   * Sent to a player whom the host removed.
   */
  removed?: true;
}
export interface Racer {
  /**
   * The look that they chose. Without it, the page draws one from their id.
   */
  face?: string;
  player: string;
  name: string;
  bot: boolean;
  /**
   * Once their round has started.
   */
  game?: string;
  status: "ready" | "playing" | "paused" | "won" | "lost";
  progress: number;
  /**
   * Once their game has ended.
   */
  time_ms?: number;
  /**
   * Once the round has finished.
   */
  place?: number;
  /**
   * Rounds won.
   */
  score: number;
  away: boolean;
  /**
   * From all rounds: one for each racer placed behind, and one for clearing the board.
   */
  points: number;
  /**
   * Their place in the whole race, by points and then by rounds won.
   */
  standing: number;
  /**
   * Their place in this round so far.
   */
  position?: number;
  /**
   * The points from this round, once it has finished.
   */
  gained?: number;
  /**
   * Why their game was ended for them.
   */
  out?: "idle" | "absent" | "left" | "time" | "void" | "decided";
  left?: true;
  wants_rematch?: true;
  /**
   * In a quick match.
   */
  rating?: number;
  provisional?: true;
  /**
   * From a rated round. It comes a moment after the match has its `winner`.
   */
  rating_change?: number;
  /**
   * Which bot of the ladder this is.
   */
  ladder_bot?: string;
}
/**
 * The sole first place of the finished round. A match has it as soon as it is certain.
 */
export interface Person1 {
  /**
   * The look that they chose. Without it, the page draws one from their id.
   */
  face?: string;
  id: string;
  name: string;
  bot: boolean;
}
export interface PodiumStep {
  place: number;
  /**
   * Up to four of those who share the place.
   */
  racers: Racer[];
  /**
   * How many share it.
   */
  total: number;
}
/**
 * In a match against a bot of the ladder: the one that beating it opens.
 */
export interface BotCard {
  bot: string;
  name: string;
  /**
   * Its median time at this level.
   */
  time_ms: number;
}
export interface RatingRanking {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "rating_ranking";
  total: number;
  offset: number;
  rows: RatingRow[];
  you?: RatingRow1;
}
export interface RatingRow {
  /**
   * The look that they chose. Without it, the page draws one from their id.
   */
  face?: string;
  level: "beginner" | "intermediate" | "expert";
  rating: number;
  games: number;
  /**
   * With fewer than ten games. Such a rating is not ranked.
   */
  provisional: boolean;
  rank?: number;
  player: string;
  name: string;
}
/**
 * With no `rank` while it is provisional.
 */
export interface RatingRow1 {
  /**
   * The look that they chose. Without it, the page draws one from their id.
   */
  face?: string;
  level: "beginner" | "intermediate" | "expert";
  rating: number;
  games: number;
  /**
   * With fewer than ten games. Such a rating is not ranked.
   */
  provisional: boolean;
  rank?: number;
  player: string;
  name: string;
}
export interface Reaction {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "reaction";
  race: string;
  player: Person;
  reaction: "good_luck" | "well_played" | "wow" | "oops" | "close" | "thanks";
}
export interface Review {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "review";
  game: string;
  /**
   * On the last click. A game is `unfinished` if it was given up or ran out of time.
   */
  verdict: "won" | "blunder" | "bad_luck" | "unfinished";
  text: string;
  text_phrase?: Phrase;
  /**
   * With `bad_luck`: no cell was safe, but `guess` wins clearly more often than the click.
   */
  poor_guess: boolean;
  /**
   * The losing click, as an index into the replay's `moves`.
   */
  move?: number;
  /**
   * The mine that it opened.
   *
   * @minItems 2
   * @maxItems 2
   */
  cell?: [number, number];
  /**
   * The chance that the click would lose.
   */
  risk?: number;
  /**
   * If a certain mine was revealed: the numbers that proved it. Empty if the total did.
   */
  proved_by?: [number, number][];
  reason?: Reason2;
  guess?: Guess1;
  /**
   * What to practise.
   */
  drill?: "full" | "satisfied" | "1-1" | "1-2-1" | "1-2-2-1" | "pair" | "counter" | "deep" | "guess" | "chord";
  /**
   * In the order of their moves.
   */
  marks: Mark[];
  /**
   * False if the game was too long for every move to be judged.
   */
  complete: boolean;
}
/**
 * The easiest proof of a safe cell: given `known`, its `numbers` settle its cells.
 */
export interface Reason2 {
  pattern: "full" | "satisfied" | "1-1" | "1-2-1" | "1-2-2-1" | "pair" | "counter" | "deep" | "guess";
  /**
   * The open cells that it reads. Empty if the mine counter is enough.
   */
  numbers: [number, number][];
  safe: [number, number][];
  /**
   * The covered cells that it settles.
   */
  mines: [number, number][];
  text: string;
  text_phrase?: Phrase;
  /**
   * Mines that are plain to see, and are subtracted first.
   */
  known: [number, number][];
  /**
   * The numbers that prove those `known` mines which have no flag.
   */
  premises?: [number, number][];
  /**
   * The whole proof in order. The last step shows the safe cells.
   */
  steps: Step[];
}
/**
 * After a forced guess: the best one.
 */
export interface Guess1 {
  /**
   * @minItems 2
   * @maxItems 2
   */
  cell: [number, number];
  /**
   * The chance of a mine there, from 0 to 1.
   */
  risk: number;
  /**
   * The exact chance to clear the board with best play from this guess on, if it is known.
   */
  win?: number;
}
/**
 * A moment on the replay's timeline.
 */
export interface Mark {
  kind: "needless_guess" | "forced_guess" | "hesitation";
  /**
   * An index into the replay's `moves`. The mark is about the board just before that move.
   */
  move: number;
  /**
   * When that move was made, on the replay's clock.
   */
  ms: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  cell: [number, number];
  text: string;
  text_phrase?: Phrase;
  /**
   * A guess's chance of a mine.
   */
  risk?: number;
  /**
   * The length of a hesitation.
   */
  waited_ms?: number;
  reason?: Reason3;
}
/**
 * The easiest proof of a safe cell: given `known`, its `numbers` settle its cells.
 */
export interface Reason3 {
  pattern: "full" | "satisfied" | "1-1" | "1-2-1" | "1-2-2-1" | "pair" | "counter" | "deep" | "guess";
  /**
   * The open cells that it reads. Empty if the mine counter is enough.
   */
  numbers: [number, number][];
  safe: [number, number][];
  /**
   * The covered cells that it settles.
   */
  mines: [number, number][];
  text: string;
  text_phrase?: Phrase;
  /**
   * Mines that are plain to see, and are subtracted first.
   */
  known: [number, number][];
  /**
   * The numbers that prove those `known` mines which have no flag.
   */
  premises?: [number, number][];
  /**
   * The whole proof in order. The last step shows the safe cells.
   */
  steps: Step[];
}
export interface RushRanking {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "rush_ranking";
  period: "day" | "all";
  /**
   * The best twenty players, each with their best run.
   */
  rows: RushRow[];
  you?: RushRow;
}
export interface RushRow {
  /**
   * Equal scores share a rank, and the earlier one is listed first.
   */
  rank: number;
  player: Person;
  score: number;
}
export interface Secret {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "secret";
  kind: "device_code" | "recovery_key";
  secret: string;
  expires_in_ms?: number;
}
export interface Seekers {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "seekers";
  /**
   * Of people for a person, and of bots for a bot.
   */
  counts: {
    [k: string]: number;
  };
}
/**
 * Sent again on every change.
 */
export interface Seeking {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "seeking";
  level: "beginner" | "intermediate" | "expert";
  /**
   * How long repeated voids still hold the search back.
   */
  delayed_ms?: number;
  /**
   * Nobody else could be paired now, or the search is long, so `seek_bot` is worth offering.
   */
  bot_offered: boolean;
  /**
   * The search is over, and this is its match.
   */
  race?: string;
  /**
   * The search is over, because the player began another one, or a race of theirs began.
   */
  replaced?: true;
  /**
   * That race.
   */
  racing?: string;
}
export interface Site {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "site";
  name: string;
  contact?: string;
  notice?: string;
  /**
   * How long an idle guest with no finished game is kept.
   */
  guest_days: number;
  unfinished_days: number;
  /**
   * Without it, ended games are kept for good.
   */
  finished_days?: number;
}
/**
 * Where one game's time went. It is empty for a co-op game.
 */
export interface TimeSpent {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "time_spent";
  game: string;
  /**
   * The player's usual wait before a move that one number proves.
   */
  easy_ms?: number;
  /**
   * The most costly first.
   */
  costs: GameCost[];
  moves: CostlyMove[];
  moments: Moment[];
  /**
   * False if the game was too long for every move to be read.
   */
  complete: boolean;
}
export interface GameCost {
  part:
    | "full"
    | "satisfied"
    | "1-1"
    | "1-2-1"
    | "1-2-2-1"
    | "pair"
    | "counter"
    | "deep"
    | "guess"
    | "flagging"
    | "travel"
    | "wasted";
  ms: number;
}
export interface CostlyMove {
  /**
   * An index into the replay's `moves`.
   */
  move: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  cell: [number, number];
  /**
   * When it was made, on the replay's clock.
   */
  ms: number;
  waited_ms: number;
  part:
    | "full"
    | "satisfied"
    | "1-1"
    | "1-2-1"
    | "1-2-2-1"
    | "pair"
    | "counter"
    | "deep"
    | "guess"
    | "flagging"
    | "travel"
    | "wasted";
  /**
   * How much of the wait went to `part`.
   */
  cost_ms: number;
}
export interface Moment {
  /**
   * An index into the replay's `moves`.
   */
  move: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  cell: [number, number];
  /**
   * When it was made, on the replay's clock.
   */
  ms: number;
  waited_ms: number;
  part:
    | "full"
    | "satisfied"
    | "1-1"
    | "1-2-1"
    | "1-2-2-1"
    | "pair"
    | "counter"
    | "deep"
    | "guess"
    | "flagging"
    | "travel"
    | "wasted";
  /**
   * How much of the wait went to `part`.
   */
  cost_ms: number;
  /**
   * Whether it is one of the game's few slowest. If not, it is its part's costliest move.
   */
  slow: boolean;
  text: string;
  text_phrase?: Phrase;
  reason?: Reason4;
}
/**
 * The easiest proof of a safe cell: given `known`, its `numbers` settle its cells.
 */
export interface Reason4 {
  pattern: "full" | "satisfied" | "1-1" | "1-2-1" | "1-2-2-1" | "pair" | "counter" | "deep" | "guess";
  /**
   * The open cells that it reads. Empty if the mine counter is enough.
   */
  numbers: [number, number][];
  safe: [number, number][];
  /**
   * The covered cells that it settles.
   */
  mines: [number, number][];
  text: string;
  text_phrase?: Phrase;
  /**
   * Mines that are plain to see, and are subtracted first.
   */
  known: [number, number][];
  /**
   * The numbers that prove those `known` mines which have no flag.
   */
  premises?: [number, number][];
  /**
   * The whole proof in order. The last step shows the safe cells.
   */
  steps: Step[];
}
export interface Unfinished {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "unfinished";
  /**
   * Up to 20 of the player's games, the latest first. Races are left out.
   */
  games: UnfinishedGame[];
}
export interface UnfinishedGame {
  no_guess: boolean;
  hard: boolean;
  game: string;
  level: "beginner" | "intermediate" | "expert" | "custom";
  mode: "solo" | "practice" | "coop" | "race" | "daily" | "challenge" | "club" | "imported";
  rules: Rules;
  /**
   * Whether its first reveal deals the mines, as against a board that was known or loaded.
   */
  dealt: boolean;
  progress: number;
  played_at: number;
  day?: string;
  retry_of?: string;
  challenge?: string;
}
/**
 * Apply it when `since` ≤ your version < `version`. If `since` is ahead, `watch` again.
 */
export interface Update {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "update";
  game: string;
  since: number;
  version: number;
  player: string;
  /**
   * The count of `player`, who moved.
   */
  n: number;
  status: "ready" | "playing" | "paused" | "won" | "lost";
  cells: [number, number, string][];
  mines_left: number;
  time_ms: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  last?: [number, number];
  result?: Result;
  /**
   * More cells that are proved safe.
   */
  ahead?: [number, number, string][];
}
/**
 * Sent to a game's players when the number of its spectators changes.
 */
export interface Watchers {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "watchers";
  game: string;
  count: number;
}
/**
 * Also sent unasked when the player is renamed, or changes their face, elsewhere.
 */
export interface Welcome {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "welcome";
  player: Person;
  token: string;
  /**
   * True if a moderator chose the name.
   */
  name_locked?: boolean;
}
export interface Winners {
  /**
   * The `ref` of the request that this answers directly.
   */
  ref?: number;
  type: "winners";
  /**
   * The latest first.
   */
  podiums: Podium[];
  /**
   * Present if there are older ones.
   */
  next?: number;
}
export interface Podium {
  /**
   * The UTC date on which the period began, or the record was set.
   */
  day: string;
  /**
   * The best three, or the one who set the record.
   */
  rows: Row[];
}
