/** A week's table as a picture and as CSV. */
/** @import { ClubState } from "../protocol.js" */
import { language, t } from "../lib/words.js";
import { csv } from "../races/csv.js";
import { h } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { isolated, shownName } from "../ui/format.js";
import { describeDeadline, describeWeek } from "./wording.js";

const [WIDTH, MARGIN, TOP, ROW] = [900, 48, 210, 64];
const MOST_ROWS = 20;

/** @param {ClubState} club @param {string} extension */
const fileName = ({ week }, extension) => `club-${week.season}-${week.week_of_season}.${extension}`;

/** @param {ClubState} club */
export function downloadTable(club) {
  const { levels, handicap, standings } = club.week;
  const head = [
    t("clubs.place"),
    t("clubs.player"),
    t("clubs.points"),
    ...(handicap ? [t("clubs.handicap"), t("clubs.plain_place"), t("clubs.plain_points")] : []),
    ...levels.flatMap((_, at) => [
      t("clubs.board_seconds", { number: at + 1 }),
      t("clubs.board_cleared", { number: at + 1 }),
      t("clubs.board_points", { number: at + 1 }),
    ]),
  ];
  const rows = standings.map((it) => [
    it.place,
    shownName(it),
    it.points,
    ...(handicap ? [it.handicap, it.plain_place, it.plain_points] : []),
    ...levels.flatMap((_, board) => {
      const run = it.runs.find((each) => each.board === board);
      if (!run) return ["", "", ""];
      const time = run.status === "won" ? run.time_ms / 1000 : "";
      return [time, Math.floor(run.progress * 100 + 1e-9), run.points];
    }),
  ]);
  download(fileName(club, "csv"), csv([head, ...rows], language));
}

/** It is drawn here, since only members may see the table. @param {ClubState} club */
export async function shareTable(club) {
  const picture = await new Promise((done) => draw(club).toBlob(done));
  const files = [new File([picture], fileName(club, "png"), { type: "image/png" })];
  try {
    if (navigator.canShare?.({ files })) return await navigator.share({ files });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
  }
  download(files[0].name, picture);
}

/** @param {ClubState} club */
function draw(club) {
  const { standings, handicap } = club.week;
  const rows = standings.slice(0, MOST_ROWS);
  const canvas = h("canvas", { width: WIDTH, height: TOP + (rows.length + 1.5) * ROW });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(document.documentElement);
  /** @param {string} color @param {number} x @param {number} y @param {number} width @param {number} height */
  function box(color, x, y, width, height) {
    pen.fillStyle = style.getPropertyValue(color);
    pen.fillRect(x, y, width, height);
  }
  /** @param {string} text @param {string} color @param {number} size @param {number} x @param {number} y @param {CanvasTextAlign} align @param {number} room */
  function write(text, color, size, x, y, align = "left", room = WIDTH - 2 * MARGIN) {
    pen.font = `800 ${size}px ${style.getPropertyValue("--font")}`;
    Object.assign(pen, { fillStyle: style.getPropertyValue(color), textAlign: align });
    pen.fillText(text, x, y, room);
  }
  pen.textBaseline = "middle";
  box("--surface", 0, 0, WIDTH, canvas.height);
  box("--case", 0, 0, WIDTH, TOP - 30);
  write(isolated(club), "--on-case", 52, MARGIN, 68);
  const about = [describeWeek(club), handicap && t("clubs.with_handicaps")].filter(Boolean);
  write(about.join(" · "), "--on-case-muted", 28, MARGIN, 130);
  for (const [at, row] of rows.entries()) {
    const [y, first] = [TOP + (at + 0.5) * ROW, row.place === 1];
    box(first ? "--accent" : "--sunken", MARGIN, y - 24, 56, 48);
    write(`${row.place}`, first ? "--on-accent" : "--ink", 30, MARGIN + 28, y, "center");
    write(isolated(row), "--ink", 32, MARGIN + 80, y, "left", WIDTH - 2 * MARGIN - 300);
    write(
      t("clubs.point_count", { count: row.points }),
      "--ink",
      30,
      WIDTH - MARGIN,
      y,
      "right",
      200,
    );
  }
  const count = standings.length - rows.length;
  const foot = count ? t("clubs.others", { count }) : describeDeadline(club);
  write(foot, "--muted", 24, MARGIN, TOP + (rows.length + 0.7) * ROW);
  return canvas;
}
