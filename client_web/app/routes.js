/** @import { Route } from "./router.js" */

/** @param {string} path @returns {Route["load"]} */
const screen = (path) => () => import(`../${path}.js`);

/**
 * Every screen. Those with an icon are the navigation, in this order.
 * @type {Route[]}
 */
export const ROUTES = [
  { path: "/", title: "Play", icon: "play", load: screen("play/play") },
  { path: "/retry/:game", title: "Retry", tab: "/", load: screen("play/retry") },
  { path: "/join/:game/:invite", title: "Join", tab: "/", load: screen("play/join") },
  { path: "/daily", title: "Daily", icon: "daily", load: screen("play/daily") },
  { path: "/daily/:level", title: "Daily", tab: "/daily", load: screen("play/daily-attempt") },
  { path: "/race", title: "Race", icon: "race", load: screen("races/races") },
  { path: "/race/:race", title: "Race", tab: "/race", load: screen("races/race") },
  { path: "/live", title: "Live", icon: "live", load: screen("lobby/live") },
  { path: "/watch/:game", title: "Watch", tab: "/live", load: screen("lobby/watch") },
  { path: "/tv", title: "TV", tab: "/live", load: screen("lobby/tv") },
  { path: "/follow/:player", title: "Follow", tab: "/live", load: screen("lobby/follow") },
  { path: "/ranks", title: "Ranks", icon: "ranks", load: screen("rankings/ranks") },
  { path: "/player/:player", title: "Player", tab: "/ranks", load: screen("rankings/player") },
  { path: "/replay/:game", title: "Replay", load: screen("replays/replay") },
  { path: "/replays/:games", title: "Replays", tab: "/race", load: screen("replays/side-by-side") },
  { path: "/learn", title: "Learn", icon: "learn", load: screen("coach/learn") },
  { path: "/drill/:pattern", title: "Drill", tab: "/learn", load: screen("coach/drill") },
  { path: "/settings", title: "You", icon: "you", load: screen("players/settings") },
];
