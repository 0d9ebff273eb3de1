// The frame around every game: the header, what the board waits for, the offers, and any dialog.

import { h } from "./core/dom.js";
import { prose } from "./core/prose.js";
import { button, moveList } from "./core/widgets.js";
import { openBoards } from "./dialogs/boards.js";
import { openGames } from "./dialogs/games.js";
import { openMenu } from "./dialogs/menu.js";
import { openNewGame } from "./dialogs/new-game.js";
import { handlingSwitch } from "./screen/screen.js";
import { helpLevels, offerButtons, step } from "./step.js";
import { controls } from "./table/controls.js";
import { paints, pyramid } from "./table/pyramid.js";
import { welcome } from "./welcome.js";

const LONG_WORDS = [95, 145, 220]; // What a narrow phone holds in each size of type.
const GREETING = "Choose a game. Each lesson takes about three minutes.";
const STATUS = {
  setup: "Setting up",
  ready: "Ready",
  moving: "Moving",
  wrong: "Out of place",
  unsure: "Not sure",
  offline: "Board offline",
  over: "Game over",
  idle: "No game open",
};

export function shell(app) {
  const { view, gameView } = app;
  const newcomer = isNewcomer(app);
  const playing = view?.game && view.board && !newcomer;
  const handling = playing && view.board.simulated && app.screen.handling;
  return [
    paints(),
    header(app),
    h(
      "main",
      {
        class: [playing ? "playing" : "welcome", app.screen.active && "on-screen", app.trouble && "adrift"]
          .filter(Boolean)
          .join(" "),
        style: { "--step-rows": playing ? gameView?.stepRows?.() : null },
      },
      newcomer && !app.trouble ? h("p.greeting", GREETING) : status(app),
      playing && h("div.scoreline", h("div.brief", guarded(() => gameView?.brief())), view.board.simulated && handlingSwitch(app)),
      h("div.stage", { key: playing ? "table" : "welcome" }, playing ? guarded(() => gameView?.table()) : emblem()),
      playing && guarded(() => step(app)),
      view &&
        h(
          "div.side",
          handling && controls(app),
          view.warnings.map((warning) => h("p.warning", { role: "alert" }, prose(warning))),
          !(playing || newcomer) && offers(app),
          !playing && view.status !== "offline" && welcome(app),
          (playing ? view.status === "offline" : !newcomer) && invitation(app),
          playing && guarded(() => gameView?.panel()),
          playing && helpLevels(app),
          playing && moveList(view.game.moves),
          !(playing || newcomer) && view.board?.simulated && handlingSwitch(app),
          !(handling || newcomer) && controls(app),
        ),
    ),
    app.modal ? dialog(app) : notice(app),
  ];
}

function isNewcomer({ view, screen }) {
  return view?.first_visit && !screen.handling && view.status !== "offline";
}

function guarded(part) {
  try {
    return part();
  } catch (error) {
    console.error(error);
    return h("p.warning", { role: "alert" }, "This part of the page failed. The menu still works. Please report this.");
  }
}

function header(app) {
  const { view } = app;
  const game = isNewcomer(app) ? null : view?.game;
  const board = view?.board && `${view.board.simulated ? "Simulated " : ""}${view.board.file}`;
  return h(
    "header.top",
    h("img", { src: "/static/icon.svg", alt: "" }),
    h(
      "div.titles",
      h("h1", game?.title ?? "magmaboard"),
      board && h("p", game?.lesson ? `Lesson: ${game.lesson}` : board),
    ),
    view &&
      h(
        "nav",
        game && view.forms.length > 0 && button("New game", () => openNewGame(app)),
        button(h("svg", { viewBox: "0 0 20 20" }, h("path", { d: "M3 5h14M3 10h14M3 15h14" })), () => openMenu(app), {
          class: "icon",
          "aria-label": "Menu",
        }),
      ),
  );
}

function status({ view, trouble }) {
  const linked = view && !trouble;
  const words = trouble ?? view?.words ?? "Looking for the board…";
  const yours = view?.game?.your_turn && ["ready", "moving"].includes(view.status);
  const warnings = linked && view.game && view.warnings.length;
  return h(
    "section.status",
    { "data-status": linked ? view.status : "unlinked", class: yours && "yours" },
    h(
      "span.label",
      linked ? (yours ? "Your turn" : (STATUS[view.status] ?? view.status)) : "Not connected",
      warnings > 0 && h("span.warned", { "aria-hidden": true }, ` ⚠ ${warnings}`),
    ),
    h(
      "p",
      { role: "status", class: ["long", "longer", "longest"][LONG_WORDS.findLastIndex((n) => words.length > n)] },
      prose(words),
    ),
  );
}

function offers(app) {
  const all = app.view.offers.filter((offer) => !offer.in_menu);
  return (
    all.length > 0 && h("section.offers", { "aria-label": "What you can do" }, h("div.row", offerButtons(app, all)))
  );
}

function invitation(app) {
  const { forms, offers } = app.view;
  const broken = app.view.owner && app.view.status === "offline";
  const first = !broken && !offers.some((offer) => offer.primary);
  return h(
    "div.row.invitation",
    broken && button("Choose a board, real or simulated", () => openBoards(app), { class: "primary" }),
    forms.length > 0 && button("New game", () => openNewGame(app), { class: first && "primary" }),
    button("Saved games", () => openGames(app)),
  );
}

function emblem() {
  const nest = (x, y, scale, [large, medium]) =>
    h(
      "g",
      { transform: `translate(${x} ${y}) scale(${scale})` },
      pyramid(large, 3, { under: true, lettered: false }),
      pyramid(medium, 2, { y: -22, lettered: false }),
    );
  return h(
    "svg.emblem",
    { viewBox: "-170 -140 340 170", "aria-hidden": true },
    nest(-122, -12, 0.8, "PB"),
    nest(122, -12, 0.8, "GC"),
    nest(-68, -2, 1.1, "BP"),
    nest(68, -2, 1.1, "OY"),
    nest(0, 8, 1.75, "RO"),
  );
}

function dialog(app) {
  const { title, content, wide, key, ondismiss = () => app.closeDialog() } = app.modal;
  const close = () => app.modal?.key === key && ondismiss();
  return h(
    "dialog",
    { key, class: wide && "wide", "aria-labelledby": "dialog-title", onclose: close },
    h(
      "header",
      h("h2", { id: "dialog-title" }, title),
      button(h("svg", { viewBox: "0 0 20 20" }, h("path", { d: "M5 5l10 10M15 5 5 15" })), close, {
        class: "icon quiet",
        "aria-label": "Close",
      }),
    ),
    h("div.content", guarded(content)),
    notice(app),
  );
}

// The live region stays in the page while empty, or screen readers would miss what arrives in it.
function notice({ notice }) {
  return h(
    "div.notices",
    { role: "alert" },
    notice && h("p.notice", { class: notice.bad && "bad" }, prose(notice.text)),
  );
}
