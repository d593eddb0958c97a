/** @import { Route } from "./router.js" */

/** @param {string} path @returns {Route["load"]} */
const screen = (path) => () => import(`../screens/${path}.js`);

/**
 * Every screen. Those with an icon are the navigation, in this order.
 * @type {Route[]}
 */
export const ROUTES = [
  { path: "/", title: "Play", icon: "play", load: screen("play/play") },
  { path: "/retry/:game", title: "Retry", tab: "/", load: screen("play/retry") },
  { path: "/join/:game/:invite", title: "Join", tab: "/", load: screen("play/join") },
  { path: "/daily", title: "Daily", icon: "daily", load: screen("daily/today") },
  { path: "/daily/:level", title: "Daily", tab: "/daily", load: screen("daily/attempt") },
  { path: "/race", title: "Race", icon: "race", load: screen("race/races") },
  { path: "/race/:race", title: "Race", tab: "/race", load: screen("race/race") },
  { path: "/live", title: "Live", icon: "live", load: screen("watch/live") },
  { path: "/watch/:game", title: "Watch", tab: "/live", load: screen("watch/watch") },
  { path: "/tv", title: "TV", tab: "/live", load: screen("watch/tv") },
  { path: "/follow/:player", title: "Follow", tab: "/live", load: screen("watch/follow") },
  { path: "/ranks", title: "Ranks", icon: "ranks", load: screen("ranks/ranks") },
  { path: "/player/:player", title: "Player", tab: "/ranks", load: screen("ranks/player") },
  { path: "/replay/:game", title: "Replay", load: screen("replay/replay") },
  { path: "/replays/:games", title: "Replays", tab: "/race", load: screen("replay/side-by-side") },
  { path: "/learn", title: "Learn", icon: "learn", load: screen("learn/learn") },
  { path: "/drill/:pattern", title: "Drill", tab: "/learn", load: screen("learn/drill") },
  { path: "/settings", title: "You", icon: "you", load: screen("you/settings") },
];
