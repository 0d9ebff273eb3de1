"""A careless player on a small phone, who knows only what the page shows and then does what it says."""

import time

QUIET = 0.33
"""Seconds without a new view, after which a paced touch has been sensed."""
ALARM = 1.5
"""Seconds after which a mistake has been announced, on readers too."""
MOST_STEPS = 250

LOOK = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const sites = (selector) => all(selector).map((site) => site.dataset.site);
    const inView = (element) => element.getBoundingClientRect().bottom + scrollY <= innerHeight + 1;
    const whole = (element) => inView(element) && element.scrollHeight <= element.clientHeight + 1;
    const [status, step, board] = [".status", ".step", ".board"].map((one) => document.querySelector(one));
    const keys = document.querySelector(".keys").getBoundingClientRect();
    return {
        status: status.dataset.status,
        words: status.querySelector("p").textContent,
        buttons: all(".step button:enabled").map((one) => one.ariaLabel ?? one.lastChild.textContent),
        take: sites(".cue-take"),
        put: sites(".cue-put"),
        hint: sites(".cue-hint"),
        sites: sites(".site"),
        occupied: sites(".site.occupied"),
        holding: all('[aria-label^="In hand:"]').length > 0,
        hidden: [status, board, step].filter((one) => !whole(one)).map((one) => one.classList[0]),
        keys: Math.round(keys.top + scrollY),
    };
}"""


class Obeying:
    """Plays until ``done``. ``turn(player)`` does one thing of the game's own, when no light or check comes first."""

    def __init__(self, person, rng, turn, slips):
        self.person, self.rng, self._turn, self._slips = person, rng, turn, slips
        self.story = []
        self.sees = {}

    def play(self, done=lambda sees: sees["status"] == "over"):
        keys = set()
        for _ in range(MOST_STEPS):
            self._look()
            keys.add(self.sees["keys"])
            assert (self.sees["hidden"], len(keys)) == ([], 1), self.told()
            if done(self.sees) and not (self.sees["put"] or "Set the pieces right for me" in self.sees["buttons"]):
                return
            if self._slips and self.rng.random() < 0.25:
                self._slips -= 1
                self._slip()
            else:
                self._obey()
        raise AssertionError(f"The page led nowhere:\n{self.told()}")

    def told(self):
        return "\n".join([*self.story[-40:], str(self.sees)])

    def press(self, name):
        self._click(name, self.person.page.locator(".step").get_by_role("button", name=name, exact=True))

    def tap(self, site):
        self._click(site, self.person.site(site))

    def _click(self, name, target):
        twice = self.rng.random() < 0.2
        self.story.append(f"    {'double tap' if twice else 'tap'} {name}")
        # A busy machine can take the control away between the look and the tap, as it could from a person.
        if target.count():
            self.person.click(target, twice=twice)

    def _look(self, quiet=QUIET):
        page, seen, since = self.person.page, None, 0.0
        page.locator(".board").wait_for()
        while seen is not self.person.view or time.monotonic() - since < quiet:
            if seen is not self.person.view:
                seen, since = self.person.view, time.monotonic()
            page.wait_for_timeout(20)
        self.sees = page.evaluate(LOOK)
        self.story.append(f"{self.sees['status']}: {self.sees['words']} {seen['hands']} {seen['stacks']}")

    def _obey(self):
        sees = self.sees
        if first := [
            name
            for name in ("Set the pieces right for me", "I have checked", "Turn the tile")
            if name in sees["buttons"]
        ]:
            self.press(first[0])
        elif (
            sees["put"]
            and (sees["holding"] or not sees["take"] or self._destination_first())
            and "Draw a piece" not in sees["words"]
        ):
            self.tap(self.rng.choice(sees["put"]))
        elif sees["take"] and "Turn the spinner" not in sees["words"]:
            self.tap(min(sees["take"], key=lambda site: (sees["words"] + site).index(site)))
        else:
            self._turn(self)

    def _destination_first(self):
        """Whether to mend a mistake by tapping where the piece belongs, before lifting it."""
        free = not set(self.sees["put"]) & set(self.sees["occupied"])
        return self.sees["status"] == "wrong" and free and self.rng.random() < 0.5

    def _slip(self):
        sees, rng = self.sees, self.rng
        sites = [site for site in sees["sites"] if site != "die"]  # The companion's own die is not seeded.
        kind = rng.choice(["tap", "lift two", "drag", "drag onto another", "undo", "reload"])
        self.story.append(f"  slip: {kind}")
        occupied = rng.sample(sees["occupied"], min(2, len(sees["occupied"])))
        if kind == "reload":
            self.person.page.reload()
        elif kind == "undo" and "Undo" in sees["buttons"] and sees["status"] != "over":
            self.press("Undo")
        elif kind == "lift two" and occupied:
            for site in occupied:
                self.tap(site)
        elif kind.startswith("drag") and occupied:
            ends = occupied[0], occupied[-1] if kind == "drag onto another" else rng.choice(sites)
            self.story.append(f"    drag {ends}")
            self._drag(*ends)
        else:
            self.tap(rng.choice(sites))
        self._look(ALARM)

    def _drag(self, source, target):
        start, end = (self.person.site(site).bounding_box() for site in (source, target))
        mouse = self.person.page.mouse
        mouse.move(start["x"] + start["width"] / 2, start["y"] + start["height"] / 2)
        mouse.down()
        mouse.move(end["x"] + end["width"] / 2, end["y"] + end["height"] / 2, steps=3)
        mouse.up()
