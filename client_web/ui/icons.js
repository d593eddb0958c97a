import { svg } from "./dom.js";

/** Strokes on a 24-unit square. */
const PATHS = {
  play: "M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM14 13.5l6 3.25-6 3.25z",
  live: "M12 10.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3zM8 8a5.7 5.7 0 000 8M16 8a5.7 5.7 0 010 8M5 5a10 10 0 000 14M19 5a10 10 0 010 14",
  race: "M13 3L5 14h6l-1 7 9-11h-6z",
  daily: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  ranks: "M9 20V5h6v15M9 10H3v10h18v-7h-6",
  learn: "M12 7c-2-2-5-2.5-9-2v13c4-.5 7 0 9 2 2-2 5-2.5 9-2V5c-4-.5-7 0-9 2zv13",
  gear: "M12 9a3 3 0 100 6 3 3 0 000-6zM10 3h4l.6 2.6 1.6.9 2.6-.7 2 3.4-2 1.9v1.8l2 1.9-2 3.4-2.6-.7-1.6.9L14 21h-4l-.6-2.6-1.6-.9-2.6.7-2-3.4 2-1.9v-1.8l-2-1.9 2-3.4 2.6.7 1.6-.9z",
  flag: "M7 21V3l12 5-12 5M4 21h7",
  clock: "M12 6a7.5 7.5 0 100 15 7.5 7.5 0 000-15zM12 10v4l2.5 1.5M9.5 2.5h5",
  pause: "M8 5v14M16 5v14",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 016 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 01-6-6L7 11",
  keys: "M3 6h18v12H3zM7 10h.01M11 10h.01M15 10h2M8 14h8",
  zoom: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L21 21M8 10.5h5M10.5 8v5",
  hint: "M9.5 17.5h5M10.5 21h3M9.5 17.5c0-3.5-3.5-4-3.5-8.5a6 6 0 0112 0c0 4.5-3.5 5-3.5 8.5",
  odds: "M5 19L19 5M7.5 5a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM16.5 14a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  resume: "M9 14L4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  more: "M6 9l6 6 6-6",
  close: "M6 6l12 12M18 6L6 18",
  friends:
    "M9 5a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM2.5 19.5c1-3 3.5-4.5 6.5-4.5s5.5 1.5 6.5 4.5M16 5.5a3.3 3.3 0 010 6M18.5 15.5c1.5.7 2.5 2 3 4",
  file: "M6 3h8l4 4v14H6zM12 10v7M9 14l3 3 3-3",
  start: "M7 4.5l12 7.5-12 7.5z",
  back: "M6 5v14M19 5l-9 7 9 7z",
  forward: "M18 5v14M5 5l9 7-9 7z",
  leave: "M10 4H5v16h5M10 12h11M17 8l4 4-4 4",
  speech: "M4 5h16v11h-9l-5 4v-4H4z",
  warning: "M12 4l9.5 16h-19zM12 10v4M12 17h.01",
};

/** @typedef {keyof typeof PATHS} IconName */

/** A decoration in the colour of its text. @param {IconName} name */
export function icon(name) {
  const attributes = { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
