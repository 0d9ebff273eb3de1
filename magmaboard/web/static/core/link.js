// The WebSocket to the companion. It reconnects for ever, and each connection begins with a whole view.

const SILENCE_MS = 12_000; // The server speaks at least every five seconds.
const NAP_MS = 6_000;
const SHUT_OUT = 4001;
const FULL = 4002;
const SHUT_DOWN = 4003;
const TOO_BIG = 1009;
const LOST = "The link to the board is down. Trying again…";
const OFF = "The board has been shut down. This page joins again when it is started.";
const REPLACED = "This device's link has been replaced. Ask the owner for the new one.";

export class Link {
  #socket = null;
  #waiting = new Map();
  #sent = 0;
  #heardAt = 0;
  #failures = 0;
  #retry = null;
  #off = false;

  /** `onMessage` gets views and lights. `onTrouble` gets the words for why there is no link. */
  constructor(onMessage, onTrouble) {
    this.onMessage = onMessage;
    this.onTrouble = onTrouble;
  }

  start() {
    this.#connect();
    // A phone that slept may hold a socket that is dead without having closed.
    setInterval(() => this.#check(SILENCE_MS), 1000);
    const wake = () => (this.#socket ? this.#check(NAP_MS) : this.#connect());
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    addEventListener("online", wake);
  }

  /** Resolves to the action's answer, or rejects with the reason for refusing it. Nothing is kept to send later. */
  send(action) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return Promise.reject(new Error(LOST));
    const id = ++this.#sent;
    this.#socket.send(JSON.stringify({ id, action }));
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  #connect() {
    clearTimeout(this.#retry);
    this.#heardAt = Date.now();
    this.#socket = new WebSocket(`ws://${location.host}/socket`);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = ({ code, reason }) => {
      this.#off ||= code === SHUT_DOWN;
      if (code === TOO_BIG) this.#drop("That was more than the board takes in one message. Shorten it.");
      else this.#drop(code === SHUT_OUT ? REPLACED : code === FULL ? reason : this.#off ? OFF : LOST);
    };
  }

  #receive(message) {
    this.#heardAt = Date.now();
    this.#failures = 0;
    this.#off = false;
    const waiting = this.#waiting.get(message.id);
    this.#waiting.delete(message.id);
    if (!waiting) this.onMessage(message);
    else if (message.error) waiting.reject(new Error(message.error));
    else waiting.resolve(message.answer ?? {});
  }

  #check(patience) {
    if (this.#socket && Date.now() - this.#heardAt > patience) this.#drop(LOST);
  }

  #drop(why) {
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    for (const { reject } of this.#waiting.values()) reject(new Error(why));
    this.#waiting.clear();
    this.onTrouble(why);
    if (why === REPLACED) return;
    this.#retry = setTimeout(() => this.#connect(), Math.min(3000, 200 * 2 ** this.#failures++));
    if (this.#failures >= 3) this.#askWhy();
  }

  // A browser hides why a socket was refused, so ask over plain HTTP whether the token has gone stale.
  async #askWhy() {
    const response = await fetch("/static/icon.svg", { method: "HEAD" }).catch(() => null);
    if (response?.status !== 403) return;
    if (this.#socket) this.#drop(REPLACED);
    else this.onTrouble(REPLACED);
    clearTimeout(this.#retry);
  }
}
