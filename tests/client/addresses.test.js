import assert from "node:assert/strict";
import { test } from "node:test";
import { address, fromOldAddress, PATHS, screenAt } from "../../client_web/lib/addresses.js";

const at = (href) => new URL(href, "http://localhost");

test("every screen is found at its address, whatever its parameters hold", () => {
  for (const [screen, path] of Object.entries(PATHS)) {
    const names = path.match(/(?<=\{)\w+/g) ?? [];
    const params = Object.fromEntries(names.map((name) => [name, `${name}/?#% é`]));
    const url = at(address(screen, { ...params, extra: "a&b" }));
    assert.deepEqual(screenAt(url), { screen, params });
    assert.deepEqual([...url.searchParams], [["extra", "a&b"]]);
  }
});

test("every address of the first release leads to its screen", () => {
  const released = {
    "/": { screen: "play" },
    "/retry/g?ghost": { screen: "retry", game: "g" },
    "/join/g/i": { screen: "join", game: "g", invite: "i" },
    "/daily": { screen: "daily" },
    "/daily/expert": { screen: "dailyAttempt", level: "expert" },
    "/race/": { screen: "races" },
    "/race/r": { screen: "race", race: "r" },
    "/live": { screen: "live" },
    "/watch/g?bare": { screen: "watch", game: "g" },
    "/tv?bare": { screen: "tv" },
    "/follow/p?bare": { screen: "follow", player: "p" },
    "/ranks?level=expert": { screen: "ranks" },
    "/player/p": { screen: "player", player: "p" },
    "/replay/g": { screen: "replay", game: "g" },
    "/replays/a,b%2Cc": { screen: "replays", games: "a,b,c" },
    "/learn": { screen: "learn" },
    "/drill/1-2-1": { screen: "drill", pattern: "1-2-1" },
    "/settings": { screen: "settings" },
  };
  for (const [old, { screen, ...params }] of Object.entries(released)) {
    const url = at(fromOldAddress(at(`/#${old}`)));
    assert.deepEqual(screenAt(url), { screen, params });
    assert.equal(url.search, at(old).search);
  }
});

test("a malformed address stays on this site and throws nothing", () => {
  for (const old of ["/#//elsewhere.example", "/#/\\elsewhere.example"]) {
    assert.equal(at(fromOldAddress(at(old))).host, "localhost");
  }
  assert.equal(screenAt(at("/replay/%")).params.game, "%");
  assert.equal(screenAt(at("/replay/")), undefined);
});
