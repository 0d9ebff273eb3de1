// The review of any saved game: each position, the moves that cost most, and playing on from there.

import { h } from "../core/dom.js";
import { plot } from "../core/plot.js";
import { button } from "../core/widgets.js";
import { leaveGame } from "./leave-game.js";

/** @typedef {import("../core/types.js").App} App */
/** @typedef {{ label: string, sites: string[] }} Marked */

/**
 * @typedef {object} Review
 * @property {string} view
 * @property {string[]} players
 * @property {number} moves
 * @property {number} number
 * @property {import("../core/types.js").Position} position
 * @property {(Marked & { by: string }) | null} next
 * @property {(Marked & { words: string }) | null} loss
 * @property {string | null} result
 * @property {boolean} thinking
 * @property {{ number: number, label: string, words: string }[] | null} costly
 * @property {number[]} to_go
 * @property {boolean} secret
 */

const REPLAY_MS = 900;
const THINKING_MS = 400;

/**
 * @param {App} app
 * @param {string} id
 * @param {string} name The name of its game.
 */
export async function openReview(app, id, name) {
  /** @type {Review} */
  let review = await app.act({ do: "review", id, number: 0 });
  const module = review && (await app.gameModule(review.view));
  if (!module) return;
  let [wanted, fetching, replaying, timer] = [0, false, false, 0];

  // A dragged slider asks for many positions, of which only the last matters.
  const fetchWanted = async () => {
    if (fetching || app.modal?.content !== content) return;
    fetching = true;
    const found = await app.act({ do: "review", id, number: wanted });
    [fetching, review] = [false, found ?? review];
    replaying &&= review.number < review.moves;
    app.draw();
    clearTimeout(timer);
    if (!found) return;
    if (review.number !== Math.min(wanted, review.moves)) fetchWanted();
    else if (replaying) timer = setTimeout(() => go(wanted + 1, true), REPLAY_MS);
    else if (review.thinking) timer = setTimeout(fetchWanted, THINKING_MS);
  };
  const go = (/** @type {number} */ number, replay = false) => {
    [wanted, replaying] = [Math.max(0, Math.min(number, review.moves)), replay];
    fetchWanted();
  };
  const playOn = () => {
    const proceed = async () => (await app.act({ do: "play-from", id, number: review.number })) && app.closeDialog();
    leaveGame(app, { next: name, yes: "Play on", proceed, back: show });
  };
  /** @param {Event} event */
  const oninput = ({ target }) => go(/** @type {HTMLInputElement} */ (target).valueAsNumber);
  const content = () =>
    h(
      "div.review",
      h("div.pictured", module.picture(review.position, cues(review))),
      h(
        "div.stack",
        h("p.told", { role: "status" }, told(review)),
        h(
          "div.row.stepping",
          button("‹", () => go(wanted - 1), { "aria-label": "One move back", "data-repeats": true }),
          h("input", { type: "range", min: 0, max: review.moves, value: wanted, "aria-label": "Moves made", oninput }),
          button("›", () => go(wanted + 1), { "aria-label": "One move on", "data-repeats": true }),
          button(replaying ? "Pause" : "Replay", () => go(replaying || wanted < review.moves ? wanted : 0, !replaying)),
        ),
        costly(review, go),
        review.secret
          ? h("p.aside", "You can play on from any point once this game has ended, and its bag is no secret.")
          : button("Play on from here", playOn, { disabled: !review.next && Boolean(review.result) }),
        review.to_go.length > 1 && toGo(review),
      ),
    );
  const show = () => {
    app.dialog("Review", content, { wide: true });
    fetchWanted();
  };
  show();
}

/** @param {Review} review */
function cues({ next, loss }) {
  /** @type {Record<string, string[]>} */
  const cues = {};
  for (const site of next?.sites ?? []) cues[site] = [loss ? "poor" : "played"];
  for (const site of loss?.sites ?? []) cues[site] = ["hint"];
  return cues;
}

/** @param {Review} review */
function told({ number, moves, next, loss, result, players }) {
  if (!next) return result ?? "This is where the game stands.";
  const played = `Move ${number + 1} of ${moves}: ${players.length > 1 ? `${next.by} played ` : ""}${next.label}.`;
  return loss ? `${played} ${loss.words}. The advisor preferred ${loss.label}.` : played;
}

/**
 * @param {Review} review
 * @param {(number: number) => void} go
 */
function costly({ costly, thinking, result, number: shown }, go) {
  if (thinking) return h("p.aside", "The advisor is working through the game…");
  if (!costly)
    return h(
      "p.aside",
      result ? "The advisor has no view of this game." : "The advisor speaks once the game has ended.",
    );
  if (!costly.length) return h("p.aside", "The advisor finds no move that cost anything.");
  return h(
    "div.costly",
    { role: "group", "aria-label": "The moves that cost most" },
    costly.map(({ number, label, words }) =>
      button([h("strong", `${number}. ${label}`), h("span", words)], () => go(number - 1), {
        "aria-pressed": shown === number - 1,
      }),
    ),
  );
}

/** @param {Review} review */
function toGo({ to_go, number, costly }) {
  return plot({
    label: `Flows to go against flows made: ${to_go[0]} at the start, and at most ${Math.max(...to_go)}.`,
    across: ["0", "flows made", String(to_go.length - 1)],
    up: "flows to go",
    values: to_go,
    guide: to_go.map((_, made) => Math.max(0, to_go[0] - made)),
    dots: (costly ?? []).map((loss) => loss.number),
    cursor: number,
  });
}
