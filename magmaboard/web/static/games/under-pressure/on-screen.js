// Under Pressure on the screen. A block or a rotation is only a draft here, until a direction or OK makes the move.

import { h } from "../../core/dom.js";
import { button } from "../../core/widgets.js";
import { working } from "../../screen/screen.js";
import { isBorder, isHex } from "./hexes.js";

/** @typedef {import("../../core/types.js").View} View */
/** @typedef {{ token: string, tile: string, side: string }} Block */
/** @typedef {{ move: string, direction: string, block: Block | null, border: unknown, light: string | null, steps: any[] }} Roll */

const NOTHING_SENSED = { spinner: false, blocks: false, mat: false, tiles: false };

export class OnScreen {
  #app;
  /** @type {{ turn: string, block?: Block | null, rotation?: { tile: string, steps: number } | null, going?: string }} */
  #draft = { turn: "" };

  /** @param {import("../../core/types.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  /**
   * Return the view of a board that senses only counters, with the draft entered on it.
   * @param {View} view
   * @returns {View}
   */
  shown(view) {
    const { game } = view;
    const turn = `${game.moves.length} ${game.entries.die}`;
    if (this.#draft.turn !== turn) this.#draft = { turn };
    const { block = null, rotation = null, going = game.spinner } = this.#draft;
    const [rolls, busy] = [this.#rolls(), working(view)];
    const ways = rolls.filter((roll) => same(roll.block, block));
    const cues = Object.fromEntries(Object.entries(view.cues).filter(([site]) => !isBorder(site)));
    for (const [site, its] of Object.entries(cues))
      cues[site] = its.filter((cue) => !["take", "put", "points"].includes(cue));
    cues[`spinner.${going}`] = [...(cues[`spinner.${going}`] ?? []), "points"];
    if (rotation) cues[rotation.tile] = ["offer"];
    const hinted = rolls.find(
      ({ light, block }) => block && starred(view, light) && starred(view, `mat.${block.token}`),
    );
    if (hinted && !same(hinted.block, block)) cues[border(hinted.block)] = ["hint"];
    // A border between two counters has a name from each, and can show only one block.
    const stopping = rolls.filter((roll) => stops(roll, rolls));
    const puts = [...stopping, ...(hinted ? [hinted] : []), ...ways.filter((roll) => roll.block)];
    const slots = new Map(puts.map((roll) => [String(roll.border), border(roll.block)]));
    const blocks = new Map(rolls.flatMap((roll) => (roll.block ? [[JSON.stringify(roll.block), roll.block]] : [])));
    const ending = { label: "End the turn", action: { do: "end-turn" }, primary: true };
    const offers = view.offers.filter(
      ({ action, group }) => action.do !== "end-turn" && !(group && action.do === "roll"),
    );
    const undo = offers.some(({ action }) => action.do === "undo")
      ? []
      : [{ ...ending, label: "Undo", action: { do: "undo" } }];
    const rolling = busy && view.screen.arrangement && { label: "Roll the die", action: { do: "roll" }, primary: true };
    return {
      ...view,
      cues,
      words: this.#words(view, ways) ?? view.words,
      pieces: Object.fromEntries(Object.entries(view.pieces).filter(([site]) => isHex(site))),
      offers: busy
        ? [...(rolling ? [rolling] : []), ...offers.filter(({ action }) => action.do !== "roll")]
        : rotation
          ? [ending, ...offers.filter(({ action }) => action.do !== "roll"), ...undo]
          : offers,
      game: {
        ...game,
        senses: NOTHING_SENSED,
        to_lay: [],
        entries: { ...game.entries, block, tile: rotation?.tile, steps: rotation?.steps },
        turn: busy
          ? null
          : game.turn && {
              ways,
              blocks: [...blocks.values()],
              slots: [...slots.values()],
              arrived: {},
              rotation,
            },
      },
    };
  }

  /**
   * Take the entries that a board without sensors would send, and return whether this was one.
   * @param {import("../../core/types.js").Action} action
   */
  takes({ do: name, ...fields }) {
    const [draft, { screen, view }] = [this.#draft, this.#app];
    const { rotation } = draft;
    if (name === "spin") this.#go(String(fields.direction));
    else if (name === "block") draft.block = fields.token ? /** @type {Block} */ (fields) : null;
    else if (name === "rotate") draft.rotation = fields.steps && view.game.turn ? /** @type {any} */ (fields) : null;
    else if (name === "end-turn" && rotation) screen.move(`rotate ${rotation.tile} ${rotation.steps}`);
    else if (name === "undo" && (draft.block || rotation)) this.#draft = { turn: draft.turn };
    else {
      if (name === "hint") draft.rotation = null; // The hint is for the turn as it began.
      return name === "roll" && Boolean(rotation);
    }
    return true;
  }

  /**
   * Take a tap on a border, a chamber or the mat that the usual handling has no use for.
   * @param {string} site
   * @param {import("./moves.js").Moves} moves
   */
  tap(site, moves) {
    const { game } = this.#app.view;
    /** @type {Block[]} */
    const there = (game.turn?.blocks ?? []).filter((/** @type {Block} */ block) => border(block) === site);
    const block =
      there.find(({ token }) => starred(this.#app.view, `mat.${token}`)) ?? there.find((one) => one.token === one.side);
    if (block && !moves.picked && !same(block, this.#draft.block ?? null)) moves.enterBlock(block);
    else if (!isHex(site)) moves.tap(site, { simulated: true });
    else if (game.tunnels?.[site] && game.turn && !game.entries.die) moves.rotate(site, 1);
    else if (game.turn) this.#app.screen.refuse(game.entries.die ? "Every counter moves." : "Roll first.");
    return true;
  }

  /** Draw a button for each direction that the roll allows. */
  buttons() {
    /** @type {Roll[]} */
    const ways = this.#app.view.game.turn?.ways ?? [];
    return ways.map(({ direction }, index) =>
      button(h("span", `Go ${direction}`), () => this.#go(direction), { key: direction, class: `go way-${index}` }),
    );
  }

  /** @returns {Roll[]} */
  #rolls() {
    return /** @type {any} */ (this.#app.received?.screen?.choices ?? []);
  }

  /** @param {string} direction */
  #go(direction) {
    const ways = this.#rolls().filter((roll) => same(roll.block, this.#draft.block ?? null));
    const roll = ways.find((way) => way.direction === direction);
    if (!roll) return this.#app.screen.refuse(ways.length ? "Not that way." : "Roll first.");
    this.#draft.going = direction;
    return this.#app.screen.move(roll.move);
  }

  /**
   * @param {View} view
   * @param {Roll[]} ways
   */
  #words({ game, screen }, ways) {
    const { rotation } = this.#draft;
    if (screen.busy || screen.chore) return null;
    if (rotation) return `Each tap turns the tile on ${rotation.tile} one side. Then end the turn.`;
    if (game.hint || game.lesson) return null;
    if (!ways.length) {
      const news = [AIM, "A lone counter has vented.", "A minor eruption!"][Math.min(game.entered, 2)];
      return game.turn && `${news} Roll the die${game.tunnels ? ", or tap a tile to turn it" : ""}.`;
    }
    const early = ways.filter(({ steps }) => steps.some((step) => step.enters) && !steps.every((step) => step.enters));
    const careful = game.turn?.ways.some((/** @type {Roll} */ way) => way.steps.length) ? early : [];
    return [
      `You rolled ${game.entries.die}. Go ${ways.map((way) => way.direction).join(" or ")}.`,
      "To stop a counter, first tap a blue border beside it.",
      ...careful.map(({ direction }) => `Careful: going ${direction}, only some would enter.`),
    ].join(" ");
  }
}

const AIM = "Bring the counters into the Main Chamber on one turn.";

/**
 * Whether a roll's block stops a counter that would move without it.
 * @param {Roll} roll
 * @param {Roll[]} rolls
 */
function stops({ block, direction }, rolls) {
  const free = rolls.find((other) => !other.block && other.direction === direction)?.steps ?? [];
  return block?.side === direction && free.some(({ source, stopped }) => source === block.tile && !stopped);
}

/** @param {Block | null} block */
function border(block) {
  return `${block?.tile}.${block?.side}`;
}

/**
 * @param {Block | null} one
 * @param {Block | null} other
 */
function same(one, other) {
  return one?.token === other?.token && border(one) === border(other);
}

/**
 * @param {View} view
 * @param {string | null} site
 */
function starred(view, site) {
  return Boolean(site && view.cues[site]?.includes("hint"));
}
