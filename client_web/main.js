import { startRouter } from "./app/router.js";
import { ROUTES } from "./app/routes.js";
import { buildShell } from "./app/shell.js";
import { connection } from "./net/connection.js";

connection.open();
startRouter(ROUTES, buildShell(ROUTES));
