"""Tile sets, and dealing their hard faces onto a map."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from rules.errors import BadSetup
from rules.setup import Setup, only_keys, quoted
from rules.under_pressure.hexes import SIDES, opposite, turn
from rules.under_pressure.maps import Map
from rules.under_pressure.words import read_tunnels

TileSet = tuple[tuple[str, ...], ...]
"""The tunnels of each tile of a set, unturned."""

_MOST_DEALS = 200
"""A map and tile set whose starts have not joined the network in this many deals are taken never to do so."""


class Laid(NamedTuple):
    """Tile number ``tile`` of a set, counted from 0, turned ``rotation`` sides clockwise to show ``tunnels``."""

    tile: int
    rotation: int
    tunnels: tuple[str, ...]


def read_tile_set(setup: Setup) -> TileSet:
    """Read a tile set's ``tiles``: a list with the tunnels of each tile."""
    only_keys(setup, ("tiles", "title", "about"))
    tiles = setup.get("tiles")
    if not isinstance(tiles, list | tuple) or not tiles:
        fault = "missing" if tiles is None else f"{quoted(tiles)} is not a list of tiles"
        raise BadSetup("tiles", f'{fault}. List the tunnels of each tile, such as tiles = ["n s", "n se sw"].')
    return tuple(read_tunnels(f"tiles (number {number})", tile) for number, tile in enumerate(tiles, 1))


def deal(map_: Map, tile_set: TileSet, rng: Random) -> dict[str, Laid]:
    """Shuffle and lay a tile on each chamber, then turn each start tile clockwise until it joins the network.

    The network is the largest group of chambers that passages join. If some start cannot, the tiles are dealt again.
    Where that never succeeds, a passage to any neighbour is enough. Spare tiles stay in the box.
    """
    if len(tile_set) < len(map_.tiles):
        raise BadSetup(
            "tiles",
            f"the tile set has {len(tile_set)} tiles, but the map has {len(map_.tiles)} chambers. "
            "Use a larger set or a smaller map.",
        )
    for _ in range(_MOST_DEALS):
        if laid := _try_deal(map_, tile_set, rng, _network):
            return laid
    # Every start has a neighbour and every tile a tunnel, so each deal has a fair chance and this ends.
    while not (laid := _try_deal(map_, tile_set, rng, _starts_with_a_passage)):
        pass
    return laid


def _try_deal(
    map_: Map, tile_set: TileSet, rng: Random, joined: Callable[[Map, Mapping[str, Laid]], set[str]]
) -> dict[str, Laid] | None:
    """Deal once, and return the tiles if every start could be turned to be among the ``joined`` chambers."""
    numbers = rng.sample(range(len(tile_set)), len(map_.tiles))
    laid = {name: _lay(tile_set, number, rng.randrange(6)) for name, number in zip(map_.tiles, numbers, strict=True)}
    for start in map_.starts:
        for _ in SIDES:
            if start in joined(map_, laid):
                break
            laid[start] = _lay(tile_set, laid[start].tile, laid[start].rotation + 1)
        else:
            return None
    return laid if joined(map_, laid).issuperset(map_.starts) else None


def tunnels_table(laid: Mapping[str, Laid]) -> dict[str, str]:
    """A deal as the ``tunnels`` table of a record."""
    return {name: " ".join(tile.tunnels) for name, tile in laid.items()}


def _lay(tile_set: Sequence[Sequence[str]], number: int, rotation: int) -> Laid:
    return Laid(number, rotation % 6, tuple(side for side in SIDES if turn(side, -rotation) in tile_set[number]))


def _passages(map_: Map, laid: Mapping[str, Laid], name: str) -> set[str]:
    """The hexes that a passage leads to from a chamber. The Main Chamber is open on every side."""
    exits = map_.exits[name]
    ahead = ((side, exits[side]) for side in laid[name].tunnels if side in exits)
    return {other for side, other in ahead if other not in laid or opposite(side) in laid[other].tunnels}


def _starts_with_a_passage(map_: Map, laid: Mapping[str, Laid]) -> set[str]:
    return {start for start in map_.starts if _passages(map_, laid, start)}


def _network(map_: Map, laid: Mapping[str, Laid]) -> set[str]:
    groups, left = list[set[str]](), set(laid)
    for first in laid:
        if first in left:
            left.remove(first)
            group = [first]
            for name in group:
                group += (found := _passages(map_, laid, name) & left)
                left -= found
            groups.append(set(group))
    return max(groups, key=len)
