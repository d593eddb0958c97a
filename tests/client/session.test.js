import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { sockets } from "./fake-browser.js";

const { connection } = await import("../../client_web/net/connection.js");
const { GameSession } = await import("../../client_web/game/session.js");

const SIZE = { width: 3, height: 1, mines: 1 };
const COMMON = { game: "g", status: "playing", mines_left: 1, time_ms: 0 };
const GAME = {
  type: "game",
  ...COMMON,
  ...SIZE,
  rules: { pauses: "on_request" },
  seat: 0,
  version: 0,
  n: 0,
};

const receive = (reply) => sockets.at(-1).fire("message", { data: JSON.stringify(reply) });
/** The requests sent since the last call. */
const requests = () =>
  sockets
    .at(-1)
    .sent.splice(0)
    .filter(({ type }) => type !== "ping");
const summary = (sent) => sent.map(({ type, n }) => (n ? `${type} ${n}` : type));
const cellsOf = (session) => [0, 1, 2].map((index) => session.cell(index)).join("");

async function welcome() {
  sockets.at(-1).fire("open");
  await settled();
  receive({ type: "welcome", ref: requests()[0].ref, player: { id: "me" }, token: "token" });
}

async function reconnect() {
  sockets.at(-1).fire("close", { code: 1006 });
  mock.timers.tick(250);
  await welcome();
}

/** Answers the one request outstanding with the whole game. */
function sendGame(changes = {}) {
  const sent = requests();
  assert.equal(sent.length, 1);
  receive({ ...GAME, rows: ["###"], ref: sent[0].ref, ...changes });
}

function sendUpdate(n, x, character, changes = {}) {
  const move = { player: "me", n, last: [x, 0], cells: [[x, 0, character]] };
  receive({ type: "update", ...COMMON, since: n - 1, version: n, ...move, ...changes });
}

let visit;

function watch(changes) {
  const session = GameSession.watch("g", visit.signal);
  sendGame(changes);
  return session;
}

mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
connection.open();
await welcome();

beforeEach(() => {
  visit = new AbortController();
});

afterEach(() => {
  // An ended game drops its unanswered moves, so the session can close.
  receive({ ...GAME, rows: ["###"], status: "lost" });
  visit.abort();
  requests();
});

test("a move made before the new game arrives goes at once, and again under its id", async () => {
  const session = GameSession.start({ type: "new_game" }, visit.signal, SIZE);
  session.move("flag", 2, 0);
  const { sent } = sockets.at(-1);
  assert.equal(sent.pop().game, `ref:${sent.at(-1).ref}`);
  assert.equal(cellsOf(session), "##F");
  sendGame();
  await settled();
  assert.deepEqual(summary(requests()), ["move 1"]);
});

test("a flag shows at once, and is taken back if it is refused", () => {
  const session = watch();
  const refusals = [];
  session.refused.on(({ message }) => refusals.push(message));
  session.move("flag", 0, 0);
  assert.deepEqual([cellsOf(session), session.minesLeft], ["F##", 0]);
  receive({ type: "error", code: "forbidden", message: "No.", ref: requests()[0].ref });
  sendGame();
  assert.deepEqual([cellsOf(session), session.minesLeft, refusals], ["###", 1, ["No."]]);
});

test("a repeated update changes nothing, and a gap makes it read the game again", () => {
  const session = watch();
  sendUpdate(1, 0, "F");
  sendUpdate(2, 0, "#");
  sendUpdate(1, 0, "F");
  sendUpdate(4, 1, "1");
  assert.deepEqual([cellsOf(session), session.synced], ["###", false]);
  sendGame({ version: 4, n: 4, rows: ["01#"] });
  assert.deepEqual([cellsOf(session), session.synced], ["01#", true]);
});

test("a move whose answer was lost is not counted twice", async () => {
  const session = watch();
  session.move("reveal", 0, 0);
  await reconnect();
  session.move("flag", 2, 0);
  const stored = { version: 1, n: 1, rows: ["0##"] };
  sendGame(stored);
  assert.deepEqual(summary(sockets.at(-1).sent).at(-1), "move 1");
  sendGame(stored);
  assert.deepEqual(summary(requests()), ["move 2"]);
  assert.equal(session.pending.length, 1);
});

test("a move whose number another tab took is sent under the next", () => {
  const session = watch();
  session.move("reveal", 0, 0);
  receive({ type: "error", code: "out_of_order", message: "", ref: requests()[0].ref });
  sendGame({ version: 1, n: 1, rows: ["##F"] });
  assert.deepEqual(summary(requests()), ["move 2"]);
});

test("a move that meets a busy server is kept, and sent after the wait", () => {
  const session = watch();
  session.move("reveal", 0, 0);
  receive({ type: "error", code: "unavailable", message: "", ref: requests()[0].ref });
  assert.deepEqual(requests(), []);
  mock.timers.tick(400);
  sendGame();
  assert.deepEqual(summary(requests()), ["move 1"]);
});

test("a server that lost moves is reported, and believed", async () => {
  const session = watch({ version: 2, n: 2, rows: ["01#"] });
  let rewound = false;
  session.changed.on((change) => (rewound ||= change.rewound));
  await reconnect();
  sendGame({ version: 1, n: 1, rows: ["0##"] });
  assert.deepEqual([rewound, cellsOf(session)], [true, "0##"]);
});

test("leaving waits for the last move, then pauses and unsubscribes", () => {
  watch().move("reveal", 0, 0);
  visit.abort();
  assert.deepEqual(summary(requests()), ["move 1"]);
  sendUpdate(1, 0, "0");
  assert.deepEqual(summary(requests()), ["pause", "unwatch"]);
});

test("a spectator sends no moves, and a shared subscription lasts until its last user leaves", () => {
  const other = new AbortController();
  GameSession.watch("g", other.signal);
  requests();
  watch({ seat: undefined }).move("reveal", 0, 0);
  other.abort();
  assert.deepEqual(requests(), []);
  visit.abort();
  assert.deepEqual(summary(requests()), ["unwatch"]);
});

test("a proved cell opens at once, a partly known move waits, and the server's word wins", () => {
  const session = watch({ ahead: [[0, 0, "0"]] });
  assert.equal(cellsOf(session), "###");
  session.move("reveal", 0, 0);
  assert.deepEqual([cellsOf(session), session.awaited.length], ["###", 1]);
  sendUpdate(1, 2, "F", { player: "teammate", ahead: [[1, 0, "1"]] });
  assert.deepEqual([cellsOf(session), session.awaited.length, session.ended], ["01F", 0, false]);
  sendUpdate(1, 0, "F", { since: 1, version: 2 });
  assert.equal(cellsOf(session), "F#F");
});

test("while disconnected, nothing opens after a move that needs the server", async () => {
  const ahead = [[0, 0, "1"]];
  const session = watch({ ahead });
  sockets.at(-1).fire("close", { code: 1006 });
  session.move("reveal", 2, 0);
  session.move("reveal", 0, 0);
  assert.deepEqual([cellsOf(session), session.awaited.length], ["###", 2]);
  mock.timers.tick(250);
  await welcome();
  sendGame({ status: "paused" });
  assert.deepEqual(summary(requests()), ["resume", "move 1", "move 2"]);
  sendUpdate(1, 2, "1");
  assert.equal(cellsOf(session), "1#1");
});
