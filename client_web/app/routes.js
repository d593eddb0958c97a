/** @import { Route } from "./router.js" */
import { t } from "../lib/words.js";

/** @param {string} path @returns {Route["load"]} */
const module = (path) => () => import(`../${path}.js`);

/**
 * Every screen. Those with an icon are the navigation, in this order.
 * @type {Route[]}
 */
export const ROUTES = [
  { screen: "play", title: t("app.play"), icon: "play", load: module("play/play") },
  { screen: "retry", title: t("app.retry"), tab: "play", load: module("play/retry") },
  { screen: "join", title: t("app.join"), tab: "play", load: module("play/join") },
  { screen: "daily", title: t("app.daily"), icon: "daily", load: module("play/daily") },
  {
    screen: "dailyAttempt",
    title: t("app.daily"),
    tab: "daily",
    load: module("play/daily-attempt"),
  },
  { screen: "pastDaily", title: t("app.daily"), tab: "daily", load: module("play/past-daily") },
  { screen: "races", title: t("app.race"), icon: "race", load: module("races/races") },
  { screen: "race", title: t("app.race"), tab: "races", bare: true, load: module("races/race") },
  { screen: "live", title: t("app.live"), icon: "live", load: module("lobby/live") },
  { screen: "watch", title: t("app.watch"), tab: "live", bare: true, load: module("lobby/watch") },
  { screen: "tv", title: t("app.tv"), tab: "live", bare: true, load: module("lobby/tv") },
  {
    screen: "follow",
    title: t("app.follow"),
    tab: "live",
    bare: true,
    load: module("lobby/follow"),
  },
  { screen: "ranks", title: t("app.ranks"), icon: "ranks", load: module("rankings/ranks") },
  { screen: "winners", title: t("app.winners"), tab: "ranks", load: module("rankings/winners") },
  { screen: "career", title: t("app.career"), tab: "ranks", load: module("rankings/career") },
  { screen: "player", title: t("app.player"), tab: "ranks", load: module("rankings/player") },
  { screen: "replay", title: t("app.replay"), load: module("replays/replay") },
  {
    screen: "replays",
    title: t("app.replays"),
    tab: "races",
    load: module("replays/side-by-side"),
  },
  {
    screen: "challenge",
    title: t("sharing.challenge"),
    tab: "play",
    load: module("sharing/challenge"),
  },
  { screen: "learn", title: t("app.learn"), icon: "learn", load: module("coach/learn") },
  { screen: "guide", title: t("coach.guide.title"), tab: "learn", load: module("coach/guide") },
  { screen: "drill", title: t("app.drill"), tab: "learn", load: module("coach/drill") },
  { screen: "settings", title: t("app.you"), icon: "you", load: module("players/settings") },
  {
    screen: "privacy",
    title: t("privacy.title"),
    tab: "settings",
    load: module("players/privacy"),
  },
  {
    screen: "moderation",
    title: t("moderation.title"),
    tab: "settings",
    load: module("moderation/moderation"),
  },
];
