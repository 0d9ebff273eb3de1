// Links and QR codes that bring other devices to the table.

import { h } from "../core/dom.js";
import { segmented } from "../core/widgets.js";

const LINKS = {
  player: { label: "Players", about: "Anyone on this network who scans this can play and watch." },
  private: {
    label: "My seat",
    about: "This moves your seat to another device, secrets and all. It works once. Show it to nobody else.",
  },
  owner: { label: "Owner", about: "Whoever scans this can change the board, enrol tags and delete games." },
};

export async function openShare(app) {
  const links = await app.act({ do: "share" });
  if (!links) return;
  let chosen = "player";
  let moving = null;
  const choice = (name) => ({
    label: LINKS[name].label,
    selected: name === chosen,
    async choose() {
      if (name === "private") moving ??= await seatLinks(app);
      if (name === "private" && !moving) return;
      chosen = name;
      app.draw();
    },
  });
  app.dialog("Share", () => {
    if (chosen === "private" && !app.view.game?.own) chosen = "player";
    return links.lan
      ? [
          segmented(
            "Link for",
            Object.keys(LINKS)
              .filter((name) => (name === "private" ? app.view.game?.own : links[name]))
              .map(choice),
          ),
          h("p", LINKS[chosen].about),
          qrCode(chosen === "private" ? moving.private : links[chosen]),
        ]
      : [
          h(
            "p",
            "Only this computer can open the page now. To let phones on your network join, start the companion like this:",
          ),
          h("pre", "magmaboard play --lan"),
          h("p.aside", "A QR code then appears here. People without it get nothing."),
        ];
  });
}

export async function seatLinks(app) {
  const key = [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
  return (await app.act({ do: "move-seat", key })) && app.act({ do: "share", key });
}

/** One link from the answer to `{ do: "share" }`, as a code to scan and as text to copy. */
export function qrCode({ link, qr }) {
  return h(
    "div.qr",
    h("img", { src: qr, alt: "QR code of the link below" }),
    h("input", { readonly: true, "aria-label": "Link", value: link, onfocus: ({ target }) => target.select() }),
  );
}
