// Speaks the board's words with the browser's own voice, if this device's user has asked for that.

const WANTED = "magmaboard-speech";
const STEADY_MS = 350;

export class Voice {
  #words = "";
  #timer = 0;

  get possible() {
    return "speechSynthesis" in window;
  }

  get on() {
    return this.possible && localStorage.getItem(WANTED) !== null;
  }

  /** @param {boolean} wanted */
  set on(wanted) {
    if (wanted) localStorage.setItem(WANTED, "");
    else localStorage.removeItem(WANTED);
    // An iPhone lets a page speak only once it has spoken during a tap.
    this.#speak(wanted ? this.#words : "");
  }

  /**
   * Speak new words once they have stood for a moment, so that a quick hand is not talked over.
   * @param {string} words
   */
  follow(words) {
    if (words === this.#words) return;
    this.#words = words;
    clearTimeout(this.#timer);
    if (this.on) this.#timer = setTimeout(() => this.#speak(words), STEADY_MS);
  }

  /** @param {string} words */
  #speak(words) {
    speechSynthesis.cancel();
    if (!words) return;
    const utterance = new SpeechSynthesisUtterance(words.replaceAll("`", ""));
    utterance.lang = "en";
    // Any other voice would send the words, with the players' names, to its maker.
    utterance.voice =
      speechSynthesis.getVoices().find((voice) => voice.localService && voice.lang.startsWith("en")) ?? null;
    speechSynthesis.speak(utterance);
  }
}
