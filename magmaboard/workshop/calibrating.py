"""The wizard's questions for a board with field sensors."""

from dataclasses import replace

from hw.magnets import PLUGS
from magmaboard.errors import Refused
from magmaboard.workshop.calibration import Calibration, colour_of
from magmaboard.workshop.levels import Levels
from magmaboard.workshop.questions import Questions
from magmaboard.workshop.steps import WhichPiece
from magmaboard.workshop.wiring import Wiring

EVERY_PIECE = tuple(map(WhichPiece, PLUGS))


class Calibrating:
    """Adds what the sensors measure to the wiring. On a board of switches or readers it adds nothing."""

    def __init__(self, questions: Questions, levels: Levels) -> None:
        self._questions, self._channels = questions, levels.channels

    def stray_magnets(self) -> list[str]:
        """Return the sensors that feel more than an empty board would give them."""
        offsets = self.emptied().calibration.offsets
        return [one.label for n, one in enumerate(self._channels) if one.felt and n not in offsets]

    def emptied(self) -> Wiring:
        """Return the wiring with the offsets of the board as it stands."""
        return self._with(self._calibration.with_offsets([channel.felt for channel in self._channels]))

    def walked_to(self, channel: int) -> Calibration:
        """Return the calibration with the gain of a channel on which a piece rests. Raises ``Refused``."""
        field = self._channels[channel].felt
        return self._calibration.with_gain(channel, field) if field else self._calibration

    def measure(self, kind: str, channel: int) -> None:
        """Take the piece that rests on a channel for one of this kind, and go on. Raises ``Refused``."""
        field = self._channels[channel].felt
        if not field or sum(bool(one.on) and n in self._calibration.gains for n, one in enumerate(self._channels)) > 1:
            raise Refused(f"Leave only the {colour_of(kind)} piece on the board.")
        calibration = self._calibration.with_piece(kind, channel, field)
        news = f"The {colour_of(kind)} piece gives {calibration.pieces[kind]:.1f} mT."
        self._questions.go(news, wiring=self._with(calibration))

    def measure_again(self) -> None:
        """Ask for every piece, in place of those that are known."""
        self._questions.go("", *EVERY_PIECE, wiring=self._with(replace(self._calibration, pieces={})))

    @property
    def _calibration(self) -> Calibration:
        return self._questions.state.wiring.calibration

    def _with(self, calibration: Calibration) -> Wiring:
        return replace(self._questions.state.wiring, calibration=calibration)
