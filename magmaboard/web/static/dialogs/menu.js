// The menu, which leads to every other dialog.

import { h } from "../core/dom.js";
import { button } from "../core/widgets.js";
import { openBoards } from "./boards.js";
import { openFiles } from "./files.js";
import { openGames } from "./games.js";
import { openHowToPlay } from "./how-to-play.js";
import { askToShutDown, openPreferences } from "./preferences.js";
import { openPuzzles } from "./puzzles.js";
import { openResults } from "./results.js";
import { openShare } from "./share.js";
import { openTags } from "./tags.js";

export async function openMenu(app) {
  const modules = await Promise.all(app.view.forms.map((form) => app.gameModule(form.view)));
  const entry = ({ label, about, open }) =>
    button([h("strong", label), h("span", about)], () => open(app), { key: label });
  app.dialog("Menu", () => {
    const { owner, tags, forms } = app.view;
    const entries = [
      forms.length > 0 && { label: "How to play", about: "The rules, and a short lesson", open: openHowToPlay },
      forms.some((form) => form.game === "magma") && { label: "Puzzles", about: "Magma's ladder, and today's puzzle", open: openPuzzles },
      { label: "Saved games", about: "Resume, review, export or import; personal bests", open: openGames },
      { label: "Results", about: "Each player's games, and flows against par", open: openResults },
      ...modules.flatMap((module) => module?.tools ?? []),
      ...app.view.offers.filter((offer) => offer.in_menu).map(offerEntry),
      { label: "Lights and sound", about: "Brightness, sounds, speech, and a key to print", open: openPreferences },
      { label: "Share", about: "Bring in phones with a QR code", open: openShare },
      owner && { label: "Board", about: "Choose a real or a simulated board", open: openBoards },
      owner && tags && { label: "Tags", about: "Teach the board which piece is which", open: openTags },
      owner && { label: "Workshop", about: "The wiring wizard and live sensors", open: openWorkshop },
      {
        label: owner ? "Backup and trace" : "Trace",
        about: "Files to keep, or to send with a bug report",
        open: openFiles,
      },
      owner && { label: "Shut down", about: "Save the game and darken the board", open: askToShutDown },
    ];
    return h("div.menu", entries.filter(Boolean).map(entry));
  });
}

function offerEntry({ label, in_menu, action }) {
  const open = (app) => {
    app.closeDialog();
    app.act(action);
  };
  return { label, about: in_menu, open };
}

function openWorkshop(app) {
  app.closeDialog();
  app.openWorkshop();
}
