"""What a view gains on a simulated board: the true pieces, and what only they can tell."""

from typing import TYPE_CHECKING

from magmaboard.model import Json, listed
from magmaboard.model.actions import offer
from magmaboard.table import Table

if TYPE_CHECKING:
    from magmaboard.simulated_board.page_hands import PageHands


_SET_RIGHT = "Set the pieces right for me"


def with_simulated_pieces(view: Json, hands: "PageHands", table: Table) -> Json:
    """Add the pieces to a view, with the buttons and words that stand in for a real person's hands and eyes."""
    pieces, status = hands.pieces, table.scene.status
    view |= {
        "pieces": {place: stack[-1].kind for place, stack in pieces.on.items()},
        "stacks": {place: len(stack) for place, stack in pieces.on.items() if len(stack) > 1},
        "hands": [{"kind": one.pieces[-1].kind, "from": one.source, "count": len(one.pieces)} for one in pieces.hands],
        "tray": dict(pieces.tray),
    }
    # The game lights every hex of a Main Chamber, where these eyes can see which have something to lift.
    bare = table.activity.box.pooled.keys() - pieces.on.keys()
    view["cues"] = {
        site: [cue for cue in its if cue != "take" or site not in bare] for site, its in view["cues"].items()
    }
    screen = view["screen"]
    if screen and screen["companions_turn"] and status in ("ready", "moving"):
        start, stop = offer("Move its pieces for me", "play-on"), offer("Stop moving its pieces", "play-on", stop=True)
        view["offers"] = [stop if screen["busy"] else start | {"primary": True}, *view["offers"]]
    if table.play and hands.set_out_at is table.play.game.line and status == "moving":
        view["words"] = f"The pieces are back where this turn began. {view['words']}"
    if hands.tile_to_turn():
        view["offers"] = [offer("Turn the tile", "turn-tile", primary=True), *view["offers"]]
    if table.busy_with.enrols and view["owner"]:
        view["offers"] += [offer("Show it one", "show-tag"), offer("Show it a spare tag", "show-tag", spare=True)]
    elif status == "setup" and table.activity.borrower and (mistaken := hands.mistaken()):
        view["words"] = f"What stands on {listed(mistaken)} is not what was entered. {view['words']}"
        view["offers"] = [offer(_SET_RIGHT, "set-as-entered", primary=True), *view["offers"]]
    elif status == "setup" and hands.to_pour():
        view["offers"] = [offer("Pour the pieces for me", "pour", primary=True), *view["offers"]]
    elif status == "setup" and not table.borrower:
        view["offers"] = [*_setting_out(table), *view["offers"]]
    elif status in ("ready", "over") and (owed := hands.owed()):
        view |= {"wanted": owed, "words": f"Put what is in your hand on {listed(list(owed))}. {view['words']}"}
        view["cues"] = view["cues"] | {place: ["put"] for place in owed}
    elif status == "moving" and (stacks := _unseen_landings(hands, table)):
        words = f"A piece has come down on the wrong stack, where no switch sees it. Lift it off {listed(stacks)}."
        view |= {"status": "wrong", "words": words, "wanted": {}, "cues": {place: ["take"] for place in stacks}}
        view["offers"] = [*view["offers"], offer(_SET_RIGHT, "set-out") | {"in_menu": "As they stood before this turn"}]
    elif mistaken := _mistaken(hands, table):
        # Unsaid, this would make the board look broken.
        words = f"Switches cannot count pieces or tell them apart, so the game is mistaken about {listed(mistaken)}."
        view["warnings"] = [*view["warnings"], words]
        view["offers"] = [offer(_SET_RIGHT, "set-out", primary=True), *view["offers"]]
    elif status in ("moving", "wrong", "unsure"):
        view["offers"] = [*view["offers"], offer(_SET_RIGHT, "set-out") | {"in_menu": "As they stood before this turn"}]
    return view


def _unseen_landings(hands: "PageHands", table: Table) -> list[str]:
    tracker = table.busy_with.tracker
    if not (tracker and hands.bench.settled) or tracker.guide:
        return []
    return [place for place in hands.overfull() if len(hands.pieces.on[place]) > 1]


def _mistaken(hands: "PageHands", table: Table) -> list[str]:
    if table.scene.status in ("ready", "over"):
        return hands.mistaken()
    return [] if table.scene.showing("wrong", "take") else hands.out_of_their_sort()


def _setting_out(table: Table) -> list[Json]:
    if table.activity.arrangement():
        return [offer("Set the pieces out for me", "set-out", primary=True)]
    clears_all = len(table.scene.showing("take")) > 1
    return [offer("Clear the board for me", "set-out", primary=True, lay=False)] * clears_all
