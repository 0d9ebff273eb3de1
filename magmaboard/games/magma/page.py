"""A game of Magma as plain data for the page."""

from dataclasses import asdict

from magmaboard.games.magma.dealing import Drawing
from magmaboard.games.magma.designs import UNTITLED
from magmaboard.games.magma.hints import MagmaHints
from magmaboard.games.magma.play import MagmaPlay
from magmaboard.games.magma.puzzles import TOP_RUNG
from magmaboard.games.magma.reader import layout
from magmaboard.model import Json, Viewer
from magmaboard.table import GamePage
from rules.magma import Magma


class MagmaPage(GamePage[Magma]):
    """Adds the design, the counts and the hint to the view."""

    play: MagmaPlay
    hints: MagmaHints

    def again_label(self) -> str:
        notes = self.game.notes
        if notes.options.get("mode") != "ladder":
            return super().again_label()
        return "Next rung" if notes.score and notes.score["rung"] < TOP_RUNG else "Another puzzle"

    def view(self, viewer: Viewer) -> Json:
        state, about = self.game.state, self.game.notes.about
        smalls = state.mode == "level-up" and state.player == 2 and not self.play.clearing_mediums
        dealer = self.play.borrower
        return super().view(viewer) | {
            "design": layout(state.design),
            "design_name": about.get("design", UNTITLED),
            "mode": state.mode,
            "target": self.play.notes.drawn if dealer else layout(state.position),
            "under": layout(state.design) if smalls else None,
            "flows": list(state.flows),
            "player": state.player,
            "winner": state.winner,
            "par": asdict(self.hints.par) if self.hints.par and not dealer else None,
            "best": self.hints.earlier_best,
            "seed": about.get("seed"),
            "deal": about.get("deal"),
            "companions_turn": bool(self.game.seat.computer) and not (state.over or dealer),
            "hint": self._hint() if self.hints.presses else None,
            "verdict": self.hints.verdict(),
            "enters_colours": self.game.notes.options.get("deal") == "bag" and not self.game.context.board.field,
            "entering": dealer.entering if isinstance(dealer, Drawing) else None,
            "rung": self.game.notes.options.get("flows") if self.game.notes.options.get("mode") == "ladder" else None,
        }

    def _hint(self) -> Json:
        if not (way := self.hints.hint()):
            return {"thinking": True, "source": None, "flow": None, "to_go": None, "proved": False}
        first, to_go = way.flows[0], len(way.flows)
        flow = str(first) if self.hints.presses > 1 else None
        return {"thinking": False, "source": first.source, "flow": flow, "to_go": to_go, "proved": way.proved}
