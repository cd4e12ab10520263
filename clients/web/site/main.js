import { startRouter } from "./core/router.js";
import { startSession } from "./core/session.js";
import { door } from "./pages/door.js";
import { drawShell } from "./ui/shell.js";
import { failure, loading } from "./ui/states.js";

/** @type {import("./core/router.js").Route[]} */
const ROUTES = [
  ["", () => import("./pages/home.js")],
  ["r/:code", () => import("./room/room.js")],
  ["match/:game", () => import("./pages/match.js")],
  ["daily", () => import("./pages/dailies.js")],
  ["daily/:game", () => import("./pages/daily.js")],
  ["daily/:game/:day", () => import("./playback/replay.js")],
  ["leaderboard", () => import("./pages/leaderboard.js")],
  ["replay/:code", () => import("./playback/replay.js")],
  ["review/:code", () => import("./playback/review.js")],
  ["ghost/:code/:player", () => import("./playback/ghost.js")],
  ["p/:player", () => import("./pages/profile.js")],
  ["account", () => import("./pages/account.js")],
  ["moderators", () => import("./desk/page.js")],
  ["groups", () => import("./pages/groups.js")],
  ["groups/:group", () => import("./pages/group.js")],
  ["g/:invite", () => import("./pages/join-group.js")],
  ["games", () => import("./pages/games.js")],
  ["games/:game", () => import("./pages/game.js")],
];

if (!document.getElementById("too-old")) {
  startSession();
  drawShell();
  startRouter({ loading, failure, door }, ROUTES);
}
