// Animates a move that is made on the screen: each piece flies to its new site, above everything else.

const SVG = "http://www.w3.org/2000/svg";
const FLIGHT_MS = 260;
const STAGGER_MS = 130;
const ARC_PX = 14;

export class Flights {
  #flown = "";
  #calm = matchMedia("(prefers-reduced-motion: reduce)");

  /**
   * Start the flights of the move being made, once. The pieces must have been drawn where they end.
   * @param {import("../core/types.js").View} view
   */
  start({ game, screen }) {
    const carries = Object.entries(screen.carries);
    const move = carries.length ? `${game.id} ${screen.number}` : "";
    if (move === this.#flown) return;
    this.#flown = move;
    if (!this.#calm.matches) carries.forEach(([source, target], index) => fly(source, target, index * STAGGER_MS));
  }
}

/**
 * @param {string} source
 * @param {string} target
 * @param {number} delay
 */
function fly(source, target, delay) {
  const [from, to] = [source, target].map(
    (site) => /** @type {SVGGElement | null} */ (document.querySelector(`[data-site="${site}"]`)),
  );
  const piece = /** @type {SVGGElement | null | undefined} */ (to?.querySelector(".landed"));
  const [start, end] = [from?.getScreenCTM(), to?.getScreenCTM()];
  if (!(piece && start && end)) return;
  for (const animation of piece.getAnimations()) animation.cancel();
  const layer = document.createElementNS(SVG, "svg");
  const holder = layer.appendChild(document.createElementNS(SVG, "g"));
  layer.classList.add("flight");
  holder.setAttribute("transform", String(DOMMatrix.fromMatrix(piece.getScreenCTM() ?? end)));
  holder.append(...[...piece.children].map((child) => child.cloneNode(true)));
  document.body.append(layer);
  const [x, y] = [start.e - end.e, start.f - end.f];
  const path = [`${x}px ${y}px`, `${x / 2}px ${y / 2 - ARC_PX}px`, "0 0"];
  piece.animate({ opacity: [0, 0] }, delay + FLIGHT_MS);
  const flight = layer.animate(
    { translate: path },
    { duration: FLIGHT_MS, delay, easing: "ease-in-out", fill: "both" },
  );
  flight.onfinish = () => layer.remove();
}
