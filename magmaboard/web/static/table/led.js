// The LEDs. They change many times a second, so they are painted in place and never cause a redraw.

import { h } from "../core/dom.js";
import { remembered } from "../core/remembered.js";

const CATCH_UP_MS = 250; // The lights may arrive a frame or two after the view that changed them.

/** The LED of a site, at (x, y), with a glow of radius `glow`. It follows the real light by itself. */
export const led = remembered(drawLed);

function drawLed(site, { x = 0, y = 0, size = 6, glow = 50 } = {}) {
  // A gradient takes `currentColor` from where it stands, so each LED needs its own.
  const id = `glow-${site}-${size}-${glow}`;
  const stop = (offset, opacity) => h("stop", { offset, "stop-color": "currentColor", "stop-opacity": opacity });
  return h(
    "g.led",
    { key: id, "data-led": site, transform: `translate(${x} ${y})` },
    h("radialGradient", { id }, stop(0.1, 1), stop(0.26, 0.6), stop(0.55, 0.18), stop(1, 0)),
    h("circle.lens", { r: size }),
    h("circle.glow", { r: glow, fill: `url(#${id})` }),
    h("circle.bulb", { r: size }),
    h("circle.core", { r: size * 0.5 }),
  );
}

/** An LED by itself, for a panel. */
export function ledIcon(site) {
  return h("svg.lamp", { viewBox: "-12 -12 24 24", "aria-hidden": true }, led(site, { glow: 20 }));
}

export class Lights {
  /** Site → [r, g, b], for the sites that are lit. */
  colours = {};
  #held = {};
  #releasedAt = 0;
  #calm = matchMedia("(prefers-reduced-motion: reduce)");

  show(colours) {
    this.colours = colours;
    this.paint();
  }

  /** The cues have changed, so a light that was held steady may take a new colour. */
  release() {
    this.#releasedAt = performance.now();
  }

  paint() {
    const shown = this.#calm.matches ? this.#steady() : this.colours;
    for (const node of document.querySelectorAll("[data-led]")) {
      const colour = shown[node.dataset.led] ?? [0, 0, 0];
      if (node.shown === String(colour)) continue;
      node.shown = String(colour);
      // A dim LED is a faint pure colour, not a muddy one.
      const peak = Math.max(...colour);
      node.style.color = peak ? `rgb(${colour.map((part) => Math.round((part * 255) / peak))})` : "";
      node.style.setProperty("--level", ((peak / 255) ** 0.7).toFixed(2));
    }
  }

  // For people who ask for less motion, a pulsing light stays at its brightest.
  #steady() {
    if (performance.now() - this.#releasedAt < CATCH_UP_MS) this.#held = {};
    const brighter = ([site, colour]) => [
      site,
      Math.max(...(this.#held[site] ?? [0])) >= Math.max(...colour) ? this.#held[site] : colour,
    ];
    return (this.#held = Object.fromEntries(Object.entries(this.colours).map(brighter)));
  }
}
