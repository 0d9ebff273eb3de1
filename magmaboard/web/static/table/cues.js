// Each cue as a mark and in words, so that no meaning rests on an LED's hue.

import { h } from "../core/dom.js";

// The first that a site has is the one drawn.
const CUES = {
  take: { words: "lift this", path: "M0 6V-6M-5-1 0-6 5-1" },
  put: { words: "put it here", path: "M0-6V6M-5 1 0 6 5 1" },
  wrong: { words: "wrong", path: "M-4.5-4.5 4.5 4.5M4.5-4.5-4.5 4.5" },
  hint: { words: "hint", path: "M0-6.5 1.7-1.7 6.5 0 1.7 1.7 0 6.5-1.7 1.7-6.5 0-1.7-1.7z" },
  check: { words: "check this", path: "M-3.5-3a3.5 3.5 0 1 1 3.5 3.5v1.5M0 5.5v.5" },
  best: { words: "best", path: "M-5 0 0-5 5 0M-5 5.5 0 .5 5 5.5" },
  good: { words: "good", path: "M-5 2.5 0-2.5 5 2.5" },
  poor: { words: "poor", path: "M-5-2 0 3 5-2" },
  played: { words: "played", path: "M-2 0a2 2 0 1 0 4 0 2 2 0 1 0-4 0" },
  "press-ok": { words: "press OK" },
  may: { words: "a piece may go here" },
  offer: { words: "on offer" },
  pins: { words: "pins a row" },
  "can-lift": { words: "can be lifted" },
};

/** A site's cues in words, for its label. */
export function cueWords(cues = []) {
  return cues.map((cue) => CUES[cue]?.words ?? cue.replaceAll("-", " "));
}

/** A small badge at (x, y) for a site's most pressing cue, if it has one that needs more than a light. */
export function cueMark(cues = [], { x = 0, y = 0 } = {}) {
  const cue = Object.keys(CUES).find((name) => cues.includes(name) && CUES[name].path);
  return (
    cue &&
    h(
      "g.cue",
      { class: cue, transform: `translate(${x} ${y})` },
      h("circle", { r: 11.5 }),
      h("path", { d: CUES[cue].path }),
    )
  );
}
