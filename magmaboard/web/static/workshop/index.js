// The workshop: the live view of raw sensors with its LED test, and the wiring wizard.

import { h, loadStyle } from "../core/dom.js";
import { prose } from "../core/prose.js";
import { button, confirm } from "../core/widgets.js";
import { liveView } from "./live.js";
import { wizardView } from "./wizard.js";

export async function open(app) {
  await Promise.all(
    ["workshop.css", "wizard.css", "picture.css"].map((file) => loadStyle(new URL(file, import.meta.url))),
  );
  // Once the workshop runs, the page calls this again by itself.
  if (!app.view.workshop) await app.act({ do: "workshop", what: "enter" });
  else if (!app.modal) show(app, { turns: 0, name: null, chosen: null, other: "", carryTile: false });
}

/** `page` holds what only this page knows, such as how its pictures are turned. */
function show(app, page) {
  const content = () => {
    const { workshop, board } = app.view;
    if (!workshop) {
      return [
        h("p", "The workshop has closed. If a restart interrupted the wizard, opening it again carries on."),
        h(
          "div.row.end",
          button("Open the workshop", () => app.act({ do: "workshop", what: "enter" })),
          button("Back to the game", () => app.closeDialog()),
        ),
      ];
    }
    if (page.question !== workshop.wizard?.question) {
      page.question = workshop.wizard?.question;
      page.chosen = null;
      app.hush();
      document.querySelector("dialog")?.scrollTo(0, 0);
    }
    const warnings = h(
      "div.warnings",
      [workshop.offline, ...workshop.faults].map((words) => words && h("p.warning", { role: "alert" }, prose(words))),
    );
    const send = (what, fields) => app.act({ do: "workshop", what, ...fields });
    const bench = {
      app,
      page,
      board,
      workshop,
      send,
      warnings,
      reopen: () => show(app, page),
      stop: () => askToStop(app, page, "stop"),
    };
    return h(
      "div.workshop",
      { class: [workshop.practice && "simulated", workshop.wizard && "wizard"].filter(Boolean).join(" ") },
      workshop.wizard ? wizardView(bench) : [warnings, liveView(bench)],
    );
  };
  const ondismiss = () => {
    if (app.view.workshop?.wizard) return askToStop(app, page, "leave");
    if (app.view.workshop) app.act({ do: "workshop", what: "leave" });
    return app.closeDialog();
  };
  app.dialog("Workshop", content, { wide: true, ondismiss });
}

function askToStop(app, page, what) {
  confirm(app, {
    title: "Stop the wizard?",
    words: "Your answers are thrown away. The board file stays as it is.",
    yes: "Stop",
    proceed: async () => (await app.act({ do: "workshop", what })) && what === "leave" && app.closeDialog(),
    back: () => show(app, page),
  });
}
