/** The address of every screen. The server lists the same paths in `_web/screens.py`. */
export const PATHS = {
  play: "/",
  retry: "/retry/{game}",
  // A browser does not send the fragment, which keeps the invitation out of proxies' logs.
  join: "/join/{game}#{invite}",
  daily: "/daily",
  dailyAttempt: "/daily/{level}",
  pastDaily: "/daily/{level}/{day}",
  races: "/race",
  race: "/race/{race}",
  clubs: "/clubs",
  joinClub: "/clubs/join#{invite}",
  club: "/club/{club}",
  clubBoard: "/club/{club}/{week}/{board}",
  live: "/live",
  watch: "/watch/{game}",
  tv: "/tv",
  follow: "/follow/{player}",
  ranks: "/ranks",
  winners: "/winners",
  player: "/player/{player}",
  career: "/player/{player}/career",
  replay: "/replay/{game}",
  replays: "/replays/{games}",
  challenge: "/challenge/{challenge}",
  learn: "/learn",
  guide: "/guide",
  puzzles: "/puzzles",
  mistakes: "/puzzles/mistakes",
  rush: "/puzzles/rush",
  drill: "/drill/{pattern}",
  settings: "/settings",
  privacy: "/privacy",
  moderation: "/moderation",
};

/** @typedef {keyof typeof PATHS} Screen */

const PARAMETER = /\{(\w+)\}/g;

/**
 * A screen's address, from the root: `address("replay", { game })`. Parameters that the path does
 * not name become the query. A list is joined by commas.
 * @param {Screen} screen @param {Record<string, string | number | string[]>} [params]
 */
export function address(screen, params = {}) {
  const query = new URLSearchParams(Object.entries(params).map(([name, it]) => [name, `${it}`]));
  const filled = PATHS[screen].replace(PARAMETER, (_, name) => {
    query.delete(name);
    return [params[name]].flat().map(encodeURIComponent).join(",");
  });
  return `${query}` ? filled.replace(/#|$/, (end) => `?${query}${end}`) : filled;
}

/** Like `address`, with the origin: a link to share. @type {typeof address} */
export function fullAddress(screen, params) {
  return location.origin + address(screen, params);
}

/**
 * The screen at an address, and the parameters in its path.
 * @param {{pathname: string, hash: string}} url
 * @returns {{screen: Screen, params: Record<string, string>} | undefined}
 */
export function screenAt({ pathname, hash }) {
  const path = pathname.replace(/(.)\/$/, "$1");
  for (const [screen, template] of Object.entries(PATHS)) {
    const pattern = new RegExp(`^${template.replace(PARAMETER, "(?<$1>[^/#]+)")}$`);
    const found = pattern.exec(template.includes("#") ? path + hash : path);
    if (!found) continue;
    const params = Object.entries(found.groups ?? {}).map(([name, it]) => [name, decode(it)]);
    return { screen: /** @type {Screen} */ (screen), params: Object.fromEntries(params) };
  }
}

/** Today's address for one of the first release, if it is one. @param {{pathname: string, hash: string}} url */
export function fromOldAddress({ pathname, hash }) {
  if (!hash.startsWith("#/")) return pathname === "/index.html" ? PATHS.play : undefined;
  // Two leading slashes would name another host.
  const path = hash.replace(/^#[/\\]+/, "/");
  return path.replace(/^(\/join\/[^/?]+)\/([^/?]+)\/?(\?.*)?$/, "$1$3#$2");
}

/** @param {string} text */
function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
