"""Small games to begin from."""

from hw.board import parse_board
from magmaboard.store.presets import Presets

BOARDS = ("hex-pico", "hex-hall", "hex-rfid")


def crater(starts="a1 c1 e1 g1", *moves, **more):
    """A record on the shipped map, with the counters anywhere."""
    seed = Presets().get("maps", "crater")
    map_ = {"tiles": seed["tiles"], "main": seed["main"], "starts": starts}
    return {"game": "under-pressure", "map": map_, "moves": list(moves), **more}


def hard(starts="a1 c1 e1 g1", **tunnels):
    return crater(starts, mode="hard", tunnels=tunnels)


def pico_without(*words):
    """``hex-pico`` less the switches whose names hold any of these words."""
    data = Presets().board("hex-pico").as_data()
    sites = " ".join(data["chain"]["sites"]).split()
    data["chain"]["sites"] = [" ".join("-" if any(word in site for word in words) else site for site in sites)]
    return parse_board(data)
