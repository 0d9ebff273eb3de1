// The spinner, the blocks and the tiles. Where the board senses one the page moves its magnet, and where it does not
// the page enters it, as the knob would.

import { isBorder, isHex, SIDES, turned } from "./hexes.js";

export class Moves {
  /** The name of the block that is looking for a border, on a board that does not sense blocks. */
  picked = null;
  #app;
  #angle = 0;
  #queue = Promise.resolve();

  constructor(app) {
    this.#app = app;
  }

  get #view() {
    return this.#app.view;
  }

  /** Whether the page can work this part: "spinner", "blocks" or "tiles". */
  works(part) {
    return this.#view.board.simulated || !this.#view.game.senses[part];
  }

  /** Take a tap that means something other than lifting or putting down. */
  tap(site, hands) {
    const { game, pieces } = this.#view;
    const [name, side] = site.split(".");
    const emptyHanded = !hands.simulated || !(hands.held || hands.chosen);
    const asked = this.#view.offers.find(({ action }) => action.do === "turn-tile");
    if (hands.simulated && isHex(site) && this.#view.wanted[site] && !asked) return false;
    if (asked && emptyHanded && this.#view.cues[site]?.includes("take")) this.#app.act(asked.action);
    else if (site === "die") this.#app.act({ do: "roll" });
    else if (name === "spinner" && this.works("spinner") && (emptyHanded || !game.senses.spinner)) this.spin(side);
    else if (side && name !== "spinner" && !game.senses.blocks) this.#tapBlock(site);
    else if (game.tunnels?.[site] && hands.simulated && emptyHanded && !(site in pieces) && !game.entries.die) {
      if (game.to_lay.length && !game.senses.tiles) this.#app.act({ do: "laid" });
      else this.rotate(site, 1);
    } else return false;
    return true;
  }

  pointing() {
    const { game, pieces, cues } = this.#view;
    const shows = (site) => (game.senses.spinner ? site in pieces : cues[site]?.includes("points"));
    return SIDES.find((side) => shows(`spinner.${side}`));
  }

  /** An angle for the pointer that it reaches the short way round from the last. */
  swing(angle) {
    return (this.#angle += ((((angle - this.#angle) % 360) + 540) % 360) - 180);
  }

  spin(direction) {
    this.#inTurn(() => {
      if (!this.#view.game.senses.spinner) return this.#app.act({ do: "spin", direction });
      const was = this.pointing();
      return was !== direction && this.#carry("spinner", was && `spinner.${was}`, `spinner.${direction}`);
    });
  }

  /** The name of the block on each border and each place on the mat. */
  blocks() {
    const { game, pieces } = this.#view;
    const sensed = Object.entries(pieces).filter(([site]) => isBorder(site) || site.startsWith("mat."));
    const blocks = Object.fromEntries(sensed.map(([site, kind]) => [site, kind.split("-")[1]]));
    const entered = game.entries.block;
    for (const token of SIDES) {
      const placed = entered?.token === token ? `${entered.tile} ${entered.side}` : game.blocks[token];
      if (placed && !game.senses.blocks) blocks[placed.replace(" ", ".")] = token;
      else if (!placed && !game.senses.mat) blocks[`mat.${token}`] = token;
    }
    return blocks;
  }

  /** The borders that a block could come down on now, legally or not. */
  openBorders() {
    const { game, board, hands, cues } = this.#view;
    if (game.turn?.slots && !this.picked) return game.turn.slots;
    if (!game.senses.blocks) return this.#legal(this.picked).map(({ tile, side }) => `${tile}.${side}`);
    const carried = [...hands.map(({ kind }) => kind), this.#app.gameView?.hands.chosen];
    const all = board.simulated && carried.some((kind) => kind?.startsWith("block"));
    return board.sensed.filter((site) => isBorder(site) && (all || cues[site]?.includes("put")));
  }

  invites(border) {
    const { game, cues } = this.#view;
    return !game.senses.blocks || ["may", "put", "hint"].some((cue) => cues[border]?.includes(cue));
  }

  /** Enter a block as `{ token, tile, side }`, or with nothing take it back. */
  enterBlock(block) {
    this.picked = null;
    this.#app.act({ do: "block", ...block });
  }

  /** The place of a tile whose ring senses it. */
  lies(tile) {
    return Object.keys(this.#view.pieces).find((place) => place.startsWith(`${tile}.turn=`));
  }

  /** The tunnels of a hard face as it lies now, which may be ahead of the game. */
  tunnels(tile) {
    const written = this.#view.game.tunnels?.[tile];
    return written && turned(written.split(" "), this.#steps(tile));
  }

  rotate(tile, by) {
    this.#inTurn(() => {
      const { game } = this.#view;
      if (!game.senses.tiles) return this.#app.act({ do: "rotate", tile, steps: (this.#steps(tile) + by + 6) % 6 });
      const from = this.lies(tile);
      return this.#carry(`tile-${tile}`, from, `${tile}.turn=${from ? (Number(from.at(-1)) + by + 6) % 6 : 0}`);
    });
  }

  #steps(tile) {
    const { game } = this.#view;
    if (!game.senses.tiles) return game.entries.tile === tile ? game.entries.steps : 0;
    return this.lies(tile) ? this.lies(tile).at(-1) - game.rings[tile] : 0;
  }

  #legal(token) {
    return (this.#view.game.turn?.blocks ?? []).filter((block) => block.token === token);
  }

  #tapBlock(site) {
    const chosen = this.#legal(this.picked).find(({ tile, side }) => site === `${tile}.${side}`);
    const token = this.blocks()[site];
    const entered = this.#view.game.entries.block;
    if (chosen) this.enterBlock(chosen);
    else if (entered && (token ?? site.split(".")[1]) === entered.token) this.enterBlock();
    else if (token === this.picked || this.#legal(token).length) this.picked = token === this.picked ? null : token;
    else
      this.#app.say("A block is put after the roll, on its own side of a chamber that holds a counter.", { bad: true });
  }

  async #carry(kind, from, site) {
    if (from) await this.#app.act({ do: "lift", site: from });
    const held = this.#view.hands.find((piece) => piece.kind === kind);
    await this.#app.act({ do: "place", site, ...(held ? { from: held.from } : { kind }) });
  }

  // Each step needs to see what the one before it did.
  #inTurn(step) {
    this.#queue = this.#queue.then(step).catch(reportError);
  }
}
