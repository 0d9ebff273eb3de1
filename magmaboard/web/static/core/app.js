// The `app` that every part of the page is handed: the newest view, and the ways to act on it.

import { Flights } from "../screen/flights.js";
import { Screen } from "../screen/screen.js";
import { Lights } from "../table/led.js";
import { render } from "./dom.js";
import { Link } from "./link.js";
import { Speaker } from "./speaker.js";
import { Voice } from "./voice.js";

const NEXT_FOCUS = [
  ".picker :enabled",
  ".site.cue-take",
  ".site.cue-put",
  ".step .go",
  ".step .primary",
  ".site[tabindex='0']",
  ".site",
];
const NOTICE_MS = 7000;

export class App {
  /** The newest view from the companion, or null before the first. */
  view = null;
  received = null;
  /** Why there is no link, in words, or null. */
  trouble = null;
  /** What the open game's `create(app)` returned, once its module has loaded. */
  gameView = null;
  /** The open dialog and the passing message, for the shell to draw. */
  modal = null;
  notice = null;
  lights = new Lights();
  speaker = new Speaker();
  voice = new Voice();
  screen = new Screen(this);

  #flights = new Flights();
  #link = new Link(
    (message) => this.#receive(message),
    (why) => this.#lose(why),
  );
  #root;
  #shell;
  #drawing = false;
  #opened = 0;
  #unanswered = new Map();

  constructor(root, shell) {
    this.#root = root;
    this.#shell = shell;
  }

  start() {
    this.#link.start();
    this.draw();
  }

  /** Redraw everything. Views do this by themselves; call it after changing state of your own. */
  draw() {
    if (this.#drawing) return;
    this.#drawing = true;
    queueMicrotask(() => {
      this.#drawing = false;
      this.view = this.received && this.screen.shown(this.received);
      const focused = this.#root.querySelector("main :focus-visible");
      render(this.#root, this.#shell(this));
      if (focused && (!focused.isConnected || focused.disabled)) {
        NEXT_FOCUS.map((selector) => this.#root.querySelector(selector))
          .find(Boolean)
          ?.focus({ preventScroll: true });
      }
      const dialog = this.#root.querySelector("dialog");
      if (dialog && !dialog.open) dialog.showModal();
      this.lights.paint();
      if (this.screen.active) this.#flights.start(this.view);
      this.voice.follow(this.trouble ?? (this.screen.active && this.view.screen.busy ? "" : (this.view?.words ?? "")));
    });
  }

  /** Send an action, and show its refusal or its `message`. Resolves to the answer, or to null if refused. */
  act(action) {
    if (this.screen.takes(action)) return Promise.resolve({});
    // What hands do to a simulated board is never stale: it happens to the board as it is.
    if (this.view?.physical.includes(action.do)) return this.#report(this.#link.send(action), action.do !== "release");
    const request = { at: this.view?.stamp, ...action };
    const key = JSON.stringify(request);
    if (!this.#unanswered.has(key)) {
      this.#unanswered.set(
        key,
        this.#report(this.#link.send(request)).finally(() => this.#unanswered.delete(key)),
      );
    }
    return this.#unanswered.get(key);
  }

  /** Save one of the companion's files: `download("record", { id })`. */
  download(name, query = {}) {
    return this.#report(
      request(`/download/${name}?${new URLSearchParams(query)}`).then(async (response) => {
        const filename = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
        const href = URL.createObjectURL(await response.blob());
        Object.assign(document.createElement("a"), { href, download: filename }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
        return {};
      }),
    );
  }

  /** Send a file to the companion. Resolves as `act` does. */
  upload(name, file, query = {}) {
    // Under the page's own referrer policy some browsers would send "Origin: null".
    const sending = request(`/upload/${name}?${new URLSearchParams(query)}`, {
      method: "POST",
      body: file,
      referrerPolicy: "same-origin",
    });
    return this.#report(sending.then((response) => response.json()));
  }

  /** Show a passing message. */
  say(text, { bad = false } = {}) {
    const notice = (this.notice = { text, bad });
    setTimeout(() => this.notice === notice && this.hush(), NOTICE_MS + 40 * text.length);
    this.draw();
  }

  hush() {
    this.notice = null;
    this.draw();
  }

  /** Open a dialog in place of any other. `content()` is called at every redraw, and `ondismiss()` for X or Escape. */
  dialog(title, content, { wide = false, ondismiss } = {}) {
    const replacing = Boolean(this.modal);
    const opener = this.modal?.opener ?? document.activeElement;
    this.modal = { title, content, wide, ondismiss, opener, key: ++this.#opened };
    if (this.notice?.bad || !replacing) this.hush();
    else this.draw();
  }

  closeDialog() {
    const modal = this.modal;
    this.modal = null;
    this.draw();
    queueMicrotask(() => modal?.opener?.focus());
  }

  /** The module `games/<name>/view.js`, or null if it cannot be loaded. */
  gameModule(name) {
    return this.#load(`../games/${encodeURIComponent(name)}/view.js`);
  }

  async openWorkshop() {
    (await this.#load("../workshop/index.js"))?.open(this);
  }

  #load(path) {
    return import(path).catch((error) => {
      console.error(error);
      this.say("Part of the page did not load. Reload it to try again.", { bad: true });
      return null;
    });
  }

  async #report(answering, endsError = true) {
    const earlier = this.notice;
    try {
      const answer = await answering;
      if (answer.message) this.say(answer.message);
      else if (endsError && earlier?.bad && earlier === this.notice) this.hush();
      return answer;
    } catch (error) {
      this.say(error.message, { bad: true });
      return null;
    }
  }

  #receive({ view, leds, error }) {
    if (leds) this.lights.show(leds);
    if (error) this.say(error, { bad: true });
    if (!view) return;
    const before = this.received;
    this.view = this.received = view;
    if ((this.trouble || view.stamp !== before?.stamp) && this.notice?.bad) this.notice = null;
    this.trouble = null;
    document.title = view.game?.your_turn ? "Your turn · magmaboard" : "magmaboard";
    if (before?.tune && view.tune?.number > before.tune.number) this.speaker.play(view.tune.tones);
    if (gameOf(view) !== gameOf(before)) this.#openGame();
    this.screen.follow(view, before);
    this.view = this.screen.shown(view);
    if (view.workshop && !before?.workshop && !this.modal) this.openWorkshop();
    if (JSON.stringify(view.cues) !== JSON.stringify(before?.cues)) this.lights.release();
    this.draw();
  }

  async #openGame() {
    const game = gameOf(this.view);
    this.gameView = null;
    const module = game && (await this.gameModule(this.view.game.view));
    if (module && game === gameOf(this.view)) this.gameView = module.create(this);
    this.draw();
  }

  #lose(why) {
    this.trouble = why;
    this.lights.show({});
    this.draw();
  }
}

function gameOf(view) {
  return view?.game && view.board ? `${view.game.name} ${view.game.id}` : null;
}

async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The board did not answer. Check the network and try again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}
