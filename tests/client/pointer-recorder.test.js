import assert from "node:assert/strict";
import { test } from "node:test";
import "./fake-browser.js";

const { connection } = await import("../../client_web/net/connection.js");
const { Clock } = await import("../../client_web/game/clock.js");
const { PointerRecorder } = await import("../../client_web/game/pointer-recorder.js");

const BOARD = {
  width: 9,
  height: 9,
  cells: [{ getBoundingClientRect: () => ({ x: 0, y: 0, width: 16 }) }],
};

/** The time that a click is given, when the page's clock reads 5 s and a round trip takes 150 ms. */
function timeOfClick({ mock }, status) {
  const listeners = {};
  mock.method(globalThis, "addEventListener", (type, listener) => {
    listeners[type] = listener;
  });
  mock.method(performance, "now", () => 60_000);
  const send = mock.method(connection, "send", () => 0);
  connection.delayMs = 150;
  const [clock, leave] = [new Clock(), new AbortController()];
  clock.set(5000, true);
  const state = { status, players: [{}] };
  const session = { id: "g", playable: true, clock, state, changed: { on() {} } };
  new PointerRecorder(session, BOARD, leave.signal);
  listeners.mouseup({ type: "mouseup", clientX: 8, clientY: 8, timeStamp: 60_000, buttons: 0 });
  leave.abort();
  return send.mock.calls[0].arguments[0].path[0][0];
}

test("a click is timed as the server will time its move", (context) => {
  assert.equal(timeOfClick(context, "playing"), 5150);
});

test("the click that ends a pause is timed where the clock stood", (context) => {
  assert.equal(timeOfClick(context, "paused"), 5000);
});
