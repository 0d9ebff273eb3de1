// The Volcano board: the design's larges, with whatever is nested on them.

import { h } from "../../core/dom.js";
import { eruption } from "../../table/eruption.js";
import { colourOf, pyramid } from "../../table/pyramid.js";
import { squareBoard } from "../../table/squares.js";

export function board(hands) {
  const { game, pieces, status } = hands.app.view;
  const square = (site) => {
    const [large, middle, top] = [game.design[site], game.under?.[site], pieces[site]];
    const wanted = !top && hands.app.view.wanted[site];
    const home = top === large;
    return {
      label: describe(large, top, middle ? "small" : "medium") + (wanted ? `, wants ${colourOf(wanted).name}` : ""),
      shade: top ? home && "home" : "gap",
      content: [
        h(
          "g",
          { class: middle && "buried" },
          pyramid(large, 3, { y: 30, under: true }),
          middle && pyramid(middle, 2, { y: 11, under: true, lettered: false }),
        ),
        top && h("g.landed", { key: "top" }, topPiece(top, middle)),
        wanted && h("g.wanted", topPiece(wanted, middle)),
        home && h("path.tick", { d: "M33 38l3.5 3.5 6-7" }),
      ],
    };
  };
  const solved =
    status === "over" && Object.entries(game.target).every(([site, colour]) => game.design[site] === colour);
  return squareBoard(hands, { size: 5, label: "Volcano board", square, above: solved && eruption() });
}

function topPiece(colour, onMedium) {
  return onMedium ? pyramid(colour, 1, { y: -6 }) : pyramid(colour, 2, { y: 8 });
}

function describe(large, top, size) {
  const base = `${colourOf(large).name} large`;
  return top ? `${colourOf(top).name} ${size} on ${base}` : `empty ${base}`;
}
