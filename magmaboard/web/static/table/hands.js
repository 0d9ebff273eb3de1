// A person's hands on the board: dragging, tapping and the keyboard, for sites of any shape.
// On a simulated board they move pieces, legally or not. On a real one a tap can correct a sensor.

import { h } from "../core/dom.js";
import { askWhatStands } from "../dialogs/sensor.js";
import { cueWords } from "./cues.js";
import { followDrag } from "./drag.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Hands {
  /** The kind chosen in the tray, which the next tap on a site puts down. */
  chosen = null;
  /** Where the piece to put down next was lifted, if it is not the one lifted last. */
  #from = null;
  #focus = null;
  #drawn = new Set();
  #queue = Promise.resolve();

  /**
   * - `icon(kind)` draws a piece as an `svg.piece`, and `name(kind)` says what it is.
   * - `stacks(site)`: whether a tap puts the piece in hand on this occupied site, instead of lifting a second.
   * - `onTap(site)`: return true to take a tap for the game's own use, on any board.
   */
  constructor(app, { icon, name, stacks = () => false, onTap = () => false }) {
    Object.assign(this, { app, icon, name, stacks, onTap });
  }

  get simulated() {
    return Boolean(this.app.view.board?.simulated);
  }

  /** The piece in the air that goes down next, as `{ kind, from }`. */
  get held() {
    const { hands } = this.app.view;
    return hands.findLast((piece) => piece.from === this.#from) ?? hands.at(-1);
  }

  /** The `svg` for the sites. Tab stops on one of them, `first` to begin with, and the arrow keys reach the rest. */
  board({ viewBox, label, first }, ...children) {
    if (!this.#drawn.has(this.#focus)) {
      this.#focus = first;
      if (this.#drawn.has(first)) this.app.draw();
    }
    this.#drawn.clear();
    const onkeydown = (event) => this.#key(event);
    return h(
      "svg.board",
      { class: this.simulated && "simulated", viewBox, role: "group", "aria-label": label, onkeydown },
      children,
    );
  }

  /** A site with its middle at (x, y). `label` says what stands there. Give its outline the class `tile`. */
  site(site, { x, y, label }, ...children) {
    const { cues, pieces, board } = this.app.view;
    const blind = board.blind?.includes(site);
    this.#drawn.add(site);
    return h(
      "g.site",
      {
        key: site,
        class: [site in pieces && "occupied", blind && "blind", ...(cues[site] ?? []).map((cue) => `cue-${cue}`)]
          .filter(Boolean)
          .join(" "),
        transform: `translate(${x} ${y})`,
        "data-site": site,
        role: "button",
        tabindex: site === this.#focus ? 0 : -1,
        "aria-label": [`${site}: ${label}`, ...cueWords(cues[site]), blind && "sensor not trusted"]
          .filter(Boolean)
          .join(", "),
        onclick: () => this.tap(site),
        onpointerdown: (event) => this.#dragFromSite(event, site),
      },
      children,
    );
  }

  tap(site) {
    this.#focus = site;
    this.#inTurn(() => {
      if (this.onTap(site)) return null;
      if (this.app.screen.active) return this.app.screen.tap(site);
      const { pieces, tray, board, wanted } = this.app.view;
      if (!this.simulated) return [...board.sensed, ...board.blind].includes(site) && askWhatStands(this.app, site);
      const roomThere = !(site in pieces) || (this.held && this.stacks(site));
      if (wanted[site] && roomThere && !tray[this.chosen] && this.#from === null) {
        this.#choose(null, null);
        return this.app.act({ do: "place", site, as_lit: true });
      }
      if (site in pieces && !((this.held || this.chosen) && this.stacks(site))) return this.#lift(site);
      if (tray[this.chosen]) return this.#placeFromTray(site, this.chosen);
      if (this.held) return this.#place(site, this.held);
      const pouring = this.app.view.offers.some((offer) => offer.action.do === "pour");
      if (pouring && this.app.view.cues[site]?.includes("put")) return this.app.act({ do: "pour", site });
      return this.app.say("Your hand is empty. Tap a piece to pick it up.", { bad: true });
    });
  }

  /** Props that let a button in the tray be tapped or dragged. */
  trayPiece(kind) {
    const drop = (site) => site && this.#inTurn(() => this.#placeFromTray(site, kind));
    return {
      "aria-pressed": this.chosen === kind,
      onclick: () => this.#choose(this.chosen === kind ? null : kind, null),
      onpointerdown: (event) => followDrag(event, { icon: this.icon(kind), drop }),
    };
  }

  /** The same for a piece in the air. */
  heldPiece(piece) {
    return {
      "aria-pressed": !this.chosen && piece === this.held,
      onclick: () => this.#choose(null, piece.from),
      onpointerdown: (event) => followDrag(event, { icon: this.icon(piece.kind), drop: this.#dropper(piece) }),
    };
  }

  /** Set a piece in the air beside the board: by default the one that would go down next. */
  away(piece) {
    this.#inTurn(() => this.app.act({ do: "away", from: (piece ?? this.held)?.from }));
  }

  // Quick fingers outrun the network, so each step waits to see what the one before it did.
  #inTurn(step) {
    this.#queue = this.#queue
      .then(step)
      .catch(reportError)
      .then(() => this.app.draw());
  }

  #choose(kind, from) {
    this.chosen = kind;
    this.#from = from;
    this.app.hush();
  }

  #lift(site) {
    this.#choose(null, null);
    return this.app.act({ do: "lift", site });
  }

  #place(site, { from }) {
    this.#choose(null, null);
    return this.app.act({ do: "place", site, from });
  }

  async #placeFromTray(site, kind) {
    this.app.hush();
    await this.app.act({ do: "place", site, kind });
    if (!this.app.view.tray[this.chosen]) this.chosen = null;
  }

  #dragFromSite(event, site) {
    const kind = this.app.view.pieces[site];
    if (!this.simulated || kind === undefined) return;
    if (this.app.screen.active) {
      const drop = (target) => target === site || this.onTap(site) || this.app.screen.drop(site, target);
      return followDrag(event, { icon: this.icon(kind), drop });
    }
    const begin = () => this.#inTurn(() => this.#lift(site));
    followDrag(event, { icon: this.icon(kind), begin, drop: this.#dropper({ from: site }) });
  }

  #dropper(piece) {
    return (site, onTray) => (site ? this.#inTurn(() => this.#place(site, piece)) : onTray && this.away(piece));
  }

  #key(event) {
    const here = event.target.closest("[data-site]");
    if (!here || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) {
      const next = neighbour(here, [...event.currentTarget.querySelectorAll("[data-site]")], ARROWS[event.key]);
      this.#focus = next.dataset.site;
      next.focus();
      this.app.draw();
    } else if (event.key === "Enter" || event.key === " ") this.tap(here.dataset.site);
    else if (["Delete", "Backspace"].includes(event.key) && this.simulated && !this.app.screen.active) this.away();
    else return;
    event.preventDefault();
  }
}

// The nearest site that way, with sideways distance counting half as much again: it serves squares and hexes alike.
function neighbour(here, sites, [dx, dy]) {
  const from = here.getCTM();
  const cost = (site) => {
    const [x, y] = [site.getCTM().e - from.e, site.getCTM().f - from.f];
    const ahead = x * dx + y * dy;
    return ahead > 1 ? ahead + 1.5 * Math.abs(x * dy + y * dx) : Infinity;
  };
  return sites.reduce((best, site) => (cost(site) < cost(best) ? site : best), here);
}
