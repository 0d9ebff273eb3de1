"""Alchemy's cues and words. They show only what everyone may know."""

from collections.abc import Collection, Mapping, Sequence

from hw.screen import spelt
from magmaboard.games.alchemy import words
from magmaboard.games.alchemy.hints import AlchemyHints
from magmaboard.games.alchemy.open_turn import OpenTurn, last_placed
from magmaboard.games.alchemy.play import AlchemyPlay
from magmaboard.lights.scene import Scene, Show
from magmaboard.model import Seat, listed
from magmaboard.table import Scenes
from magmaboard.tracker import Partly, distance
from rules.alchemy import SQUARES, Alchemy, Board, Place


class AlchemyScenes(Scenes[Alchemy]):
    """Makes the scenes of drawing, placing and taking."""

    play: AlchemyPlay
    hints: AlchemyHints

    def name(self, kind: str) -> str:
        return words.piece(kind)

    def turn_scene(self, partly: Partly | None) -> Scene:
        game, state, lifted = self.game, self.game.state, self.play.lifted
        if isinstance(state, OpenTurn):
            return self._open_scene(state, lifted)
        if partly and partly.note:
            name = game.seats[(state.drawer or state.turn) - 1].name
            scene = Scene("moving", f"{name}: enter the piece that you drew. Then the piece on {partly.note} counts.")
            return self.putting_back(lifted, scene)
        if lifted:
            pins = [words.pinned(pin) for pin in state.board.pins() if set(pin.row.squares).issuperset(lifted)]
            return self.putting_back(lifted, Scene("moving", "".join(pins[:1])))
        if game.seat.computer:
            return companions_turn(state, game.seat, self.hints.companions_move(game.line))
        scene = resting(state, game.seats)
        if square := self.play.unseen_square(blind := game.context.health.blind):
            scene.ask_ok(f"If you put it on {square}, whose sensor is failing, press OK.")
        elif unseen := [square for square in blind if not state.board[square]]:
            scene.say(f"If you put it on {' or '.join(unseen)}, whose sensor is failing, tap that square.")
        return scene

    def _open_scene(self, state: OpenTurn, lifted: Collection[str]) -> Scene:
        if lifted and not state.rows_with(lifted):
            return self.putting_back(lifted, Scene("moving", ""))
        scene = offering(state, self.game.seat, lifted)
        for square in self.tracker.placing.moved.values():
            scene.say(f"Then the piece on {square} counts as the next turn.")
        if self.play.contested:
            scene.ask_ok(f"If that was {self.game.seats[state.turn % state.players].name}'s piece, press OK.")
        return scene

    def facts(self) -> list[str]:
        state, seats = self.game.state, self.game.seats
        awaited = (state.drawer or state.turn) - 1
        # Three seats leave room for the words. The one that is awaited comes first, then those that follow it.
        order = [(awaited + step) % state.players for step in range(min(3, state.players))]
        return [
            f"{spelt(seats[n].name):8.8} {' '.join(state.hands[n]):5} {''.join(state.towers[n])}".rstrip()
            for n in order
        ]

    def over_scene(self) -> Scene:
        return ending(self.game.state, self.game.seats, last_placed(self.game.line) or "d4")

    def decorate(self, scene: Scene) -> None:
        state, seat = self.game.state, self.game.seat
        if scene.status == "ready" and self.hints.wanted:
            add_hint(scene, state, seat, self.hints.hint())
            if seat.help == "coach":
                add_threats(scene, state)
        self.light_seats(scene, state.claimants() if state.waiting == "claim" else [state.drawer or state.turn])
        if state.waiting == "place" and (piece := state.held):
            scene.tints[f"seat.{state.turn}"] = piece[0]
        if scene.status in ("ready", "moving") and not self.tracker.guide:
            self.play.bag.decorate(scene)

    def wanted(self) -> Mapping[str, str]:
        placed = self.play.to_place if self.game.seat.computer and self.tracker.at_rest else None
        return dict.fromkeys(SQUARES, placed) if placed else super().wanted()

    def watched(self, scene: Scene) -> Collection[str]:
        return [*scene.showing("offer", "may", "hint"), *self.play.lifted]


def resting(state: Alchemy, seats: Sequence[Seat]) -> Scene:
    """Return the scene of a person's turn to draw or to place."""
    seat = seats[state.turn - 1]
    if state.waiting == "claim":
        return Scene("ready", "Play has stopped. Claim the win if you have it; otherwise the game is drawn.")
    if drawer := state.drawer:
        scene = Scene("ready", f"{seats[drawer - 1].name}: draw a piece from the bag, and enter it.")
    else:
        scene = Scene("ready", f"{seat.name}: place the {words.piece(state.hands[state.turn - 1][0])}.")
    if seat.sees_moves:
        chances = state.chances()
        scene.cue("may", chances)
        if chances and not drawer:
            where = " or ".join(chances) if len(chances) <= words.MOST_NAMED else "any lit square"
            scene.words += f" On {where} it makes a row free to take."
        add_pins(scene, state.board)
    return scene


def companions_turn(state: Alchemy, seat: Seat, plan: Place | None) -> Scene:
    """Return the scene that asks a person to place the companion's piece."""
    if plan is None:
        return Scene("ready", f"{seat.name} is thinking…").cue("thinking", f"seat.{state.turn}")
    piece = words.piece(state.hands[state.turn - 1][0])
    return Scene("ready", f"Play for {seat.name}: put the {piece} on {plan.square}.").cue("put", plan.square)


def offering(turn: OpenTurn, seat: Seat, lifted: Collection[str]) -> Scene:
    """Return the scene while a row may be taken, or is part taken."""
    rows = turn.rows_with(lifted)
    owed = sorted(set.intersection(*(set(row.squares) for row in rows)).difference(lifted))
    if seat.computer:
        return Scene("moving", f"{seat.name} takes the {words.row(rows[0])}: lift {listed(owed)}.").cue("take", owed)
    if row := turn.row_of(lifted):
        longer = ", or lift more of it" if len(rows) > 1 and seat.sees_moves else ""
        scene = Scene("moving", f"{seat.name} takes the {words.row(row)}.").ask_ok(f"Press OK to end the turn{longer}.")
    elif not seat.sees_moves:
        return Scene("moving", f"{seat.name}: lift a whole row or none, then press OK.", asks_for_ok=True)
    elif lifted:
        rest = listed(owed) if len(rows) == 1 else "the rest of one row"
        other = "put the piece down again" if [*lifted] == [turn.square] else "put everything back"
        scene = Scene("moving", f"{seat.name}: lift {rest} as well, or {other}.").cue("take", owed)
    else:
        named = " or ".join(map(str, rows)) if len(rows) <= words.MOST_NAMED else "one of the lit rows"
        scene = Scene("moving", f"{seat.name} may take {named}.").ask_ok("Lift it off or leave it, then press OK.")
    if seat.sees_moves:
        standing = {square for row in rows for square in row.squares}.difference(lifted)
        scene.cue("offer", sorted(standing))
        add_pins(scene, turn.board, on_offer={square for row in turn.rows for square in row.squares})
    return scene


def add_pins(scene: Scene, board: Board, on_offer: Collection[str] = ()) -> None:
    """Light each row that the connection rule holds, and the pyramids that hold it, unless part of it is on offer."""
    if pins := [pin for pin in board.pins() if not any(square in on_offer for square in pin.row.squares)]:
        scene.cue("pinned", sorted({square for pin in pins for square in pin.row.squares}))
        scene.cue("pins", sorted({square for pin in pins for square in pin.by}))
        scene.words += "" if on_offer else f" {words.pinned(pins[-1])}"


def add_hint(scene: Scene, state: Alchemy, seat: Seat, hint: Place | None) -> None:
    """Light the advised square, once it is known."""
    piece = words.piece(state.hands[state.turn - 1][0])
    if hint is None:
        scene.afresh(f"{seat.name}: place the {piece}. A hint is on its way…")
        scene.cue("thinking", f"seat.{state.turn}")
    else:
        scene.afresh(f"Hint for {seat.name}: put the {piece} on {words.move(hint)}.")
        scene.cue("hint", hint.square)


def add_threats(scene: Scene, state: Alchemy) -> None:
    """Warn a coached player of where the next player's open piece would bring a row."""
    for piece in state.hands[state.turn % state.players][:1]:
        scene.cue("warning", [square for square in state.board.chances(piece) if square not in scene.cues])


def ending(state: Alchemy, seats: Sequence[Seat], last: str) -> Scene:
    """Return the result, with a show that spreads from the last placement."""
    away = {square: distance(square, last) for square in SQUARES}
    show = Show("eruption" if state.winner else "vent", away, (state.board, state.winner))
    return Scene("over", words.result(state, [seat.name for seat in seats]), show=show)
