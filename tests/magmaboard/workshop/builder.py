"""Someone who answers the wizard truthfully, from what the simulated board shows them."""

from collections import Counter

from hw.sites import ring_of
from tests.magmaboard.running import OWNER


class Builder:
    """Opens the workshop. ``said`` counts the answers of each kind."""

    def __init__(self, running, seat="near"):
        self.running, self.seat = running, seat
        self.said = Counter()
        self.on_a_clash = "doubled"
        running.session.rng.seed(1)
        self.do("enter")

    @property
    def workshop(self):
        return self.running.session.table.borrower.view(OWNER)

    @property
    def wizard(self):
        return self.workshop["wizard"]

    @property
    def lights(self):
        return self.workshop["practice"]["lights"]

    def do(self, what, **fields):
        return self.running.act("workshop", what=what, **fields)

    def say(self, say, value=""):
        self.said[say] += 1
        self.do("answer", question=self.wizard["question"], say=say, value=value)

    def carry(self, site):
        self.do("carry", site=site)

    def save(self, name="mine"):
        return self.do("save", question=self.wizard["question"], name=name)["message"]

    def until(self, stage="review", site=None):
        for _ in range(1000):
            wizard = self.wizard
            if wizard["stage"] == stage and site in (None, wizard["site"]):
                return self
            self.step()
        raise AssertionError(f"The wizard stayed at {self.wizard}")

    def step(self):
        wizard = self.wizard
        getattr(self, f"_{wizard['stage']}")(wizard)

    def _start(self, wizard):
        self.carry("")
        self.say("empty")

    def _polarity(self, wizard):
        for site in self.workshop["practice"]["places"]:
            self.carry(site)
            answered = "lift" in self.wizard["words"]
            self.carry("")
            if answered:
                return
        self.say("nothing")

    def _colours(self, wizard):
        [colour, *others] = set(self.lights.values())
        if others:
            self.say("mixed")
        else:
            self.say("colour", "w" if min(colour) else "rgb"[colour.index(max(colour))])

    def _strip(self, wizard):
        site = next(iter(self.lights), None)
        if site is None:
            self.say("end")
        elif site.startswith("led."):
            self.say("unused")
        elif site == wizard["site"] and "just move the piece" in wizard["words"]:
            self.carry(site)
            if self.wizard["question"] == wizard["question"]:
                self.say("place", site)
                self._unanswered()
        else:
            self.say("place", site)

    def _search(self, wizard):
        self.say("yes" if wizard["site"] in self.lights else "no")

    def _sensor(self, wizard):
        site = wizard["site"]
        if ring := ring_of(site):
            for sides in {"1": [0], "2": [1, 2], "3": [3, 4]}[site[-1]]:
                if self.wizard["question"] == wizard["question"]:
                    self.do("tile", site=ring.removesuffix(".turn"), sides=sides)
        else:
            if self.workshop["practice"]["piece"] == site:
                self.carry("")
            self.carry(site)
        if self.wizard["question"] == wizard["question"]:
            self._unanswered()

    def _unanswered(self):
        offered = {answer["say"] for answer in self.wizard["answers"]}
        self.say(self.on_a_clash if "doubled" in offered else "nothing")

    def _pieces(self, wizard):
        self.carry("b2" if self.workshop["practice"]["piece"] == "c3" else "c3")

    def _knob(self, wizard):
        self.do("turn", steps=5)
        self.say("turned")

    def _seat(self, wizard):
        self.say("seat", self.seat)
