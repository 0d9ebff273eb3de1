// Stands in for the hands, so that a game's own code can draw a position that nobody can touch.

import { h } from "../core/dom.js";

/**
 * Return hands whose view shows only a position, with these cues.
 * @param {import("../core/types.js").Position} position
 * @param {Record<string, string[]>} cues
 * @returns {any}
 */
export function stillHands({ pieces, stacks, game }, cues) {
  const view = { pieces, stacks, game, cues, wanted: {}, hands: [], status: "ready", board: { lit: [], sensed: [] } };
  return {
    app: { view },
    simulated: true,
    /** @type {(props: { viewBox: string, label: string }, ...children: unknown[]) => unknown} */
    board: ({ viewBox, label }, ...children) =>
      h("svg.board", { viewBox, role: "group", "aria-label": label }, children),
    /** @type {(site: string, props: { x: number, y: number, label: string }, ...children: unknown[]) => unknown} */
    site: (site, { x, y, label }, ...children) =>
      h(
        "g",
        { key: site, transform: `translate(${x} ${y})`, role: "img", "aria-label": `${site}: ${label}` },
        children,
      ),
  };
}
