// The cards beside the game: the choices of a turn, the hint and the score.

import { h } from "../../core/dom.js";
import { button, card, count, figure, segmented, tally } from "../../core/widgets.js";
import { SIDES } from "./hexes.js";

const MODES = { easy: "Easy", hard: "Hard" };

/** Large targets for what is small on the board. */
export class Choices {
  #tile = null;

  constructor(app, moves) {
    Object.assign(this, { app, moves });
  }

  step() {
    const { game } = this.app.view;
    if (game.turn?.rotation) return this.#rotation(game);
    return game.turn && game.entries.die && h("div.row.after-roll", this.#direction(game), this.#block(game));
  }

  card() {
    const { game } = this.app.view;
    const rotation = game.turn && !game.turn.rotation && !game.entries.die && this.#rotation(game);
    return rotation && card("Instead of rolling", rotation);
  }

  #direction({ entries, spinner }) {
    const allowed = [-entries.die, entries.die].map((steps) => SIDES[(SIDES.indexOf(spinner) + steps + 6) % 6]);
    const choice = (side) => ({
      label: side.toUpperCase(),
      selected: side === this.moves.pointing(),
      choose: () => this.moves.spin(side),
    });
    return this.moves.works("spinner") && !this.app.screen.active && segmented("Direction", [...new Set(allowed)].map(choice));
  }

  #block({ turn, entries }) {
    const words = (block) => (block ? `${block.token} block on ${block.tile}'s ${block.side} side` : "No block");
    const blocks = [undefined, ...turn.blocks];
    const onchange = ({ target }) => this.moves.enterBlock(blocks[target.selectedIndex]);
    return turn.blocks.length > 0 && list("Block", blocks.map(words), words(entries.block), onchange);
  }

  #rotation({ mode, tiles, turn, counters }) {
    if (mode !== "hard" || !this.moves.works("tiles")) return null;
    const tile = turn.rotation?.tile ?? this.#tile ?? Object.keys(counters)[0];
    const onchange = ({ target }) => {
      this.#tile = target.value;
      this.app.draw();
    };
    const turnBy = (label, steps, way) =>
      button(label, () => this.moves.rotate(tile, steps), {
        "aria-label": `Rotate the tile ${way}`,
        "data-repeats": true,
      });
    return h(
      "div.row.rotation",
      list("Tile to rotate", tiles, tile, onchange, { disabled: Boolean(turn.rotation) }),
      turnBy("↺", -1, "anticlockwise"),
      turnBy("↻", 1, "clockwise"),
    );
  }
}

function list(label, choices, value, onchange, props = {}) {
  const options = choices.map((choice) => h("option", { key: choice }, choice));
  return h("label.field", h("span.label", label), h("select", { value, onchange, ...props }, options));
}

export function hint({ hint }) {
  const advice = () => (hint.thinking ? h("p", "Thinking…") : [h("p.move", hint.advice), h("p.aside", hint.outlook)]);
  return hint && h("section.card.advice.brief", h("h2", "Hint"), h("div", { "aria-live": "polite" }, advice()));
}

export function brief({ turns, counters, gauge }) {
  const out = Object.values(counters).reduce((sum, number) => sum + number, 0);
  return [tally("Turns", turns, true), tally("In", `${4 - out}/4`), tally("Gauge", `${gauge}/3`)];
}

export function score(game) {
  const out = Object.values(game.counters).reduce((sum, number) => sum + number, 0);
  const facts = [
    MODES[game.mode],
    game.seed != null && `seed ${game.seed}`,
    game.hints_used > 0 && `${count(game.hints_used, "hint")} used`,
  ];
  return h(
    "section.card.score",
    h("h2", game.map_name),
    h(
      "dl.figures",
      figure("Turns", game.turns, { active: !game.over }),
      figure("Counters in", 4 - out, { note: "of 4" }),
      figure("Gauge", game.gauge, { note: "of 3", active: game.over }),
    ),
    h("p.aside", facts.filter(Boolean).join(" · ")),
  );
}
