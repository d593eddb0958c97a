import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox } from "../../client_web/game/outbox.js";

/** An outbox of moves at x = 0, 1, …, and a flush that gives the [x, n] of what it sent. */
function outboxOf(length) {
  const outbox = new Outbox();
  for (let x = 0; x < length; x++) outbox.add("reveal", x, 0);
  let lastRef = 0;
  function flush(stored) {
    const sent = [];
    outbox.flush(stored, ({ x, n }) => {
      sent.push(`x${x} n${n}`);
      return ++lastRef;
    });
    return sent;
  }
  return { outbox, flush };
}

test("moves are numbered on from the server's count, and sent once", () => {
  const { outbox, flush } = outboxOf(2);
  assert.deepEqual(flush(5), ["x0 n6", "x1 n7"]);
  outbox.add("flag", 2, 0);
  assert.deepEqual(flush(5), ["x2 n8"]);
  assert.deepEqual(flush(5), []);
  assert.equal(outbox.sentAs(2).x, 1);
});

test("an update confirms a move only if both its number and its cell match", () => {
  const { outbox, flush } = outboxOf(1);
  flush(0);
  for (const other of [{ n: 1, last: [5, 0] }, { n: 2, last: [0, 0] }, { n: 1 }]) {
    assert.equal(outbox.confirm(other), undefined);
  }
  assert.equal(outbox.confirm({ n: 1, last: [0, 0] }).n, 1);
  assert.deepEqual(outbox.moves, []);
});

test("after a disconnection, moves that were not stored are sent again", () => {
  const { outbox, flush } = outboxOf(2);
  flush(0);
  outbox.resetSent();
  assert.deepEqual(flush(0), ["x0 n1", "x1 n2"]);
});

test("a move whose number is taken keeps it, and holds back the rest until it is answered", () => {
  const { outbox, flush } = outboxOf(2);
  flush(0);
  outbox.resetSent();
  assert.deepEqual(flush(1), ["x0 n1"]);
  assert.deepEqual(flush(1), []);
  outbox.remove(outbox.moves[0]);
  assert.deepEqual(flush(1), ["x1 n2"]);
});

test("a long backlog goes out as earlier moves are confirmed", () => {
  const { outbox, flush } = outboxOf(40);
  assert.equal(flush(0).length, 32);
  outbox.confirm({ n: 1, last: [0, 0] });
  assert.deepEqual(flush(1), ["x32 n33"]);
});
