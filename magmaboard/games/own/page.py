"""A game of one's own as plain data, from which the page draws any board."""

from magmaboard.games.own import looks
from magmaboard.games.own.play import OwnPlay
from magmaboard.games.own.rules import Position
from magmaboard.model import Json, Viewer
from magmaboard.model.actions import offer
from magmaboard.table import GamePage


class OwnPage(GamePage[Position]):
    """Adds the board, the looks of the pieces and any choice."""

    play: OwnPlay

    def view(self, viewer: Viewer) -> Json:
        state, rules = self.game.state, self.game.state.rules
        kinds = {*rules.pieces, *self.play.reader.kinds}
        return super().view(viewer) | {
            "size": rules.size,
            "about": rules.about,
            "looks": looks.as_data(rules, kinds),
            "target": state.layout,
            "player": state.player,
            "winner": state.winner,
            "seed": self.game.record.setup.get("seed"),
            "companions_turn": bool(self.game.seat.computer) and not state.over,
            "export_as": rules.export_as or None,
        }

    def offers(self, viewer: Viewer) -> list[Json]:
        play, label = self.play, self.play.label
        if play.dialled and len(play.choices) == 1:
            return [
                offer(label(play.dialled), "choose", primary=True, button="ok", move=play.dialled.move),
                *super().offers(viewer),
            ]
        group = "Choose" if play.dialled else "Or, with no piece moved"
        choices = [
            offer(label(one), "choose", group=group, selected=one is play.dialled, move=one.move)
            for one in play.choices
        ]
        return choices + super().offers(viewer)
