// The backup, and the flight recorder's trace.

import { h } from "../core/dom.js";
import { button, confirm, filePicker } from "../core/widgets.js";

export function openFiles(app) {
  app.dialog(app.view.owner ? "Backup and trace" : "Trace", () => [app.view.owner && backup(app), trace(app)]);
}

function backup(app) {
  const restore = (file) =>
    confirm(app, {
      title: "Restore this backup?",
      words: `What ${file.name} holds is added to this board. Nothing that is here is lost or replaced.`,
      yes: "Restore",
      proceed: () => app.upload("backup", file),
      back: () => openFiles(app),
    });
  return [
    h("h3", "Backup"),
    h("p.aside", "One file holds your games, personal bests, designs, maps, tags, board files and settings."),
    h(
      "div.row",
      button("Download a backup", () => downloadBackup(app)),
      filePicker("Restore a backup", restore),
    ),
  ];
}

function trace(app) {
  const { owner, game } = app.view;
  return [
    h("h3", "Trace"),
    h(
      "p.aside",
      "What the sensors said lately. If the board misread a move, send this with your report: it replays what happened.",
    ),
    game?.secret && !owner
      ? h("p.warning", "This game has secrets, so until it ends only the owner can download the trace.")
      : h(
          "div.row",
          button("Download the trace", () => downloadTrace(app)),
        ),
  ];
}

async function downloadBackup(app) {
  const answer = await app.act({ do: "backup-warnings" });
  if (answer) download(app, "backup", answer.warnings.join(" "));
}

function downloadTrace(app) {
  const warning = "The trace holds the secrets of the game in play. Do not read or share it until the game is over.";
  download(app, "trace", app.view.game?.secret && warning);
}

function download(app, name, warning) {
  if (!warning) return app.download(name);
  return confirm(app, {
    title: "Before you download",
    words: warning,
    yes: "Download anyway",
    proceed: () => app.download(name),
    back: () => openFiles(app),
  });
}
