/** @import { Route } from "./router.js" */

/**
 * Every screen. Those with an icon are the navigation, in this order.
 * @type {Route[]}
 */
export const ROUTES = [
  { path: "/", title: "Play", icon: "play", load: () => import("../screens/play.js") },
  { path: "/live", title: "Live", icon: "live", load: () => import("../screens/live.js") },
  { path: "/watch/:game", title: "Watch", tab: "/live", load: () => import("../screens/watch.js") },
  { path: "/ranks", title: "Ranks", icon: "ranks", load: () => import("../screens/ranks.js") },
  { path: "/learn", title: "Learn", icon: "learn", load: () => import("../screens/learn.js") },
  { path: "/settings", title: "You", icon: "you", load: () => import("../screens/settings.js") },
];
