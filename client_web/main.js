import { keepForOffline } from "./app/install.js";
import { startRouter } from "./app/router.js";
import { ROUTES } from "./app/routes.js";
import { buildShell } from "./app/shell.js";
import { GameSession } from "./game/session.js";
import { startMatchmaking } from "./matches/background.js";
import { matched } from "./matches/search.js";
import { connection } from "./net/connection.js";
import { recentSeat } from "./races/seat.js";
import { lazily } from "./ui/dom.js";

connection.open();
connection.whenOnline(GameSession.deliverUnsent);
keepForOffline();
startRouter(ROUTES, buildShell(ROUTES));
if (recentSeat()) lazily(() => import("./races/own-race.js")).then((it) => it.followInBackground());
startMatchmaking();
matched.on((match) =>
  lazily(() => import("./races/matched.js")).then((it) => it.enterMatch(match)),
);
connection.on("club_call", (call) => {
  if (call.ref === undefined)
    lazily(() => import("./clubs/calls.js")).then((it) => it.showCall(call));
});
