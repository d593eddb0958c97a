/** @import { Route } from "./router.js" */
import { t } from "../lib/words.js";
import play from "../play/play.js";

/**
 * Every screen. Those with an icon are the navigation, in this order.
 * @type {Route[]}
 */
export const ROUTES = [
  { screen: "play", title: t("app.play"), icon: "play", module: play },
  { screen: "retry", title: t("app.retry"), tab: "play", module: "play/retry" },
  { screen: "join", title: t("app.join"), tab: "play", module: "play/join" },
  { screen: "daily", title: t("app.daily"), tab: "play", module: "play/daily" },
  { screen: "dailyAttempt", title: t("app.daily"), tab: "play", module: "play/daily-attempt" },
  { screen: "pastDaily", title: t("app.daily"), tab: "play", module: "play/past-daily" },
  { screen: "races", title: t("app.race"), icon: "race", module: "races/races" },
  { screen: "race", title: t("app.race"), tab: "races", bare: true, module: "races/race" },
  { screen: "clubs", title: t("app.clubs"), tab: "races", module: "clubs/clubs" },
  { screen: "joinClub", title: t("app.clubs"), tab: "races", module: "clubs/join" },
  { screen: "club", title: t("app.clubs"), tab: "races", module: "clubs/club" },
  { screen: "clubBoard", title: t("app.clubs"), tab: "races", module: "clubs/board" },
  { screen: "live", title: t("app.live"), icon: "live", module: "lobby/live" },
  { screen: "watch", title: t("app.watch"), tab: "live", bare: true, module: "lobby/watch" },
  { screen: "tv", title: t("app.tv"), tab: "live", bare: true, module: "lobby/tv" },
  { screen: "follow", title: t("app.follow"), tab: "live", bare: true, module: "lobby/follow" },
  { screen: "ranks", title: t("app.ranks"), icon: "ranks", module: "rankings/ranks" },
  { screen: "winners", title: t("app.winners"), tab: "ranks", module: "rankings/winners" },
  { screen: "career", title: t("app.career"), tab: "ranks", module: "rankings/player" },
  { screen: "player", title: t("app.player"), tab: "ranks", module: "rankings/player" },
  { screen: "replay", title: t("app.replay"), module: "replays/replay" },
  { screen: "replays", title: t("app.replays"), tab: "races", module: "replays/side-by-side" },
  { screen: "challenge", title: t("sharing.challenge"), tab: "play", module: "sharing/challenge" },
  { screen: "learn", title: t("app.learn"), icon: "learn", module: "coach/learn" },
  { screen: "guide", title: t("coach.guide.title"), tab: "learn", module: "coach/guide" },
  { screen: "puzzles", title: t("puzzles.title"), tab: "learn", module: "coach/puzzles" },
  { screen: "mistakes", title: t("puzzles.mistakes"), tab: "learn", module: "coach/mistakes" },
  { screen: "rush", title: t("puzzles.rush"), tab: "learn", module: "coach/rush" },
  { screen: "drill", title: t("app.drill"), tab: "learn", module: "coach/drill" },
  { screen: "settings", title: t("app.settings"), module: "players/settings" },
  { screen: "privacy", title: t("privacy.title"), module: "players/privacy" },
  {
    screen: "moderation",
    title: t("moderation.title"),

    module: "moderation/moderation",
  },
];
