"""Messy hands at Under Pressure."""

import re

from magmaboard.games.under_pressure.kinds import COUNTER, SPINNER, TILE, block_kind
from magmaboard.games.under_pressure.places import ring_place, ring_reading, sort_of
from magmaboard.simulation.table import SimulatedTable
from rules.under_pressure import SIDES, Roll, Rotate, turn
from rules.under_pressure.maps import COUNTERS
from tests.messy.core import MOST_REPAIR_STEPS
from tests.messy.judging import (
    EARLY,
    JUMBLE,
    KNOCK,
    SLOW_CARRY,
    SWEEP,
    UNDO,
    Fault,
    judge_mishap,
    judge_play,
    judge_sweep,
)

BOARDS = ("hex-hall", "hex-pico", "hex-rfid")
# Close quarters make files of counters, merges and entries common.
CRAMPED = {"tiles": "b2 b3 c2 c3 c4 d2 d3 e3", "main": "d4", "starts": "b2 c2 c3 d2"}


def new_table(board, rng):
    if rng.random() < 0.4:
        return SimulatedTable(board, {"game": "under-pressure", "map": CRAMPED}, seed=rng.getrandbits(30))
    options = {"mode": rng.choice(("easy", "hard")), "map": rng.choice(("crater", "caldera", "fissure"))}
    return SimulatedTable(board, options=options, seed=rng.getrandbits(30))


def truth(table):
    return {place: [piece.kind for piece in stack] for place, stack in table.pieces.on.items()}


def agrees(table):
    return truth(table) == table.play.scenes.expected()


def legal_play(hands):
    """Whatever the handling, the game must be exactly the one that was played, with no alarm."""
    table = hands.table
    hands.begin(early=not hands.tagged)
    episodes = (roll, roll, roll, roll, roll, undo, *[rotation] * (table.state.mode == "hard"))
    episode, line = hands.rng.choice(episodes), table.play.game.line
    if episode is undo and line.before and len(line.state.counters) < COUNTERS:
        hands.row = UNDO
        undo(hands, line)
        recount(hands)
        return
    line = episode(hands, line)
    hands.rest()
    judge_play(hands, line, lambda: truth(table) == table.play.arrangement())


def roll(hands, line):
    state, die = line.state, begin(hands)
    ways = state.directions(die)
    if hands.chance(0.2):
        false_start(hands, state, hands.rng.choice(list(ways)))
    direction = hands.rng.choice(list(ways))
    spin(hands, direction)
    block = put_block(hands, state) if hands.chance(0.35) else None
    steps = [step for step in state.steps(direction, block) if not step.stopped]
    carry(hands, [(step.source, step.target) for step in steps])
    if not steps:
        hands.do("press ok", ms=200)
    elif hands.chance(0.2):
        straighten(hands)
    hands.tally["moves"] += 1
    return line.after(Roll(die, ways[direction], block))


def begin(hands):
    """The companion's die or a real one, read off the die's lights."""
    hands.do("press roll" if hands.chance(0.5) else f"roll {hands.rng.randint(1, 6)}", ms=200)
    hands.look()
    return len(hands.table.showing("rolled"))


def spin(hands, direction):
    """A real spinner sweeps past the directions on its way."""
    table = hands.table
    if not table.play.places.senses_spinner:
        hands.look()
        hands.do(f"spin {direction}", ms=200)
        return
    at, way = table.pieces.where(SPINNER).partition(".")[2], hands.rng.choice((1, -1))
    for _ in range((way * (SIDES.index(direction) - SIDES.index(at))) % 6):
        hands.do(f"lift spinner.{at}", ms=30)
        at = turn(at, way)
        hands.do(f"place spinner.{at}", ms=None if at == direction else 40)
        hands.tally["directions swept"] += 1


def put_block(hands, state):
    """The same block may be tried on one border and then on another."""
    kit, own_side = hands.table.play.places, {}
    for block in sorted(state.legal_blocks(), key=lambda block: block.side == block.token):
        # A sensor on a border between two counters cannot tell which of them the block is meant for.
        own_side[block.token, block.border if kit.senses_blocks else block] = block
    if not own_side:
        return None
    block = hands.rng.choice(list(own_side.values()))
    if hands.chance(0.3):
        hands.tally["changes of mind"] += 1
        hands.do(str(hands.rng.choice([other for other in own_side.values() if other.token == block.token])), ms=200)
    hands.do(str(block), ms=200)
    return block


def false_start(hands, state, direction):
    """Some or all of the counters go one way and come back, which reopens the turn if it had ended."""
    hands.tally["changes of mind"] += 1
    spin(hands, direction)
    made = []
    for source, goal in leaders_first([(s.source, s.target) for s in state.steps(direction) if not s.stopped]):
        if made and hands.chance(0.3):
            break
        made.append((source, goal, len(hands.table.pieces.on[source])))
        hands.do(f"lift {source}")
        hands.do(f"place {goal}")
    for source, goal, count in reversed(made):
        hands.do(f"lift {goal} {count}")
        hands.do(f"place {source}")


def leaders_first(carries):
    left = dict(carries)
    while left:
        source = next(source for source, goal in left.items() if goal not in left)
        yield source, left.pop(source)


def carry(hands, carries):
    """Two hands, in any order that the chambers allow, now and then sliding across an empty one."""
    pieces, waiting, held = hands.table.pieces, dict(carries), {}
    out_of_sight = {*hands.table.state.map.main, *(pieces.on.keys() - waiting.keys())}
    while waiting or held:
        places = [("place", source) for source, goal in held.items() if goal not in waiting]
        # With both hands full, one of them must have somewhere to go.
        lifts = [
            ("lift", source)
            for source, goal in waiting.items()
            if not held or (len(held) == 1 and (places or goal not in waiting or source in held.values()))
        ]
        verb, source = hands.rng.choice(places + lifts)
        if verb == "lift":
            held[source] = waiting.pop(source)
            if hands.habit == EARLY and hands.chance(0.5):
                roll_early(hands, source, unseen=not waiting and set(held.values()) <= out_of_sight)
            else:
                hands.do(f"lift {source}")
            continue
        pieces.hands.sort(key=lambda handful: handful.source == source)
        empty = [tile for tile in hands.table.state.map.tiles if tile not in pieces.on]
        if empty and hands.chance(0.15):
            hands.brush(hands.rng.choice(empty), source)
        hands.do(f"place {held.pop(source)}")
        if not held and hands.chance(0.05):
            straighten(hands)


def roll_early(hands, source, *, unseen):
    """The next player rolls with this counter in the air. If it ends the turn ``unseen``, only the time tells."""
    rng = hands.rng
    if unseen and not (hands.chance(0.1) and hands.twin(SLOW_CARRY)):
        hands.do(f"lift {source}", ms=rng.uniform(80, 450))
        hands.do("press roll", ms=200)
    else:
        hands.do(f"lift {source}", ms=rng.uniform(500 if unseen else 80, 1500))
        hands.do("press roll" if hands.chance(0.5) else f"roll {rng.randint(1, 6)}", ms=200)


def straighten(hands):
    hands.tally["straightenings"] += 1
    place = hands.rng.choice(sorted(hands.table.pieces.on))
    hands.do(f"lift {place}")
    hands.do(f"place {place}")


def rotation(hands, line):
    """A tile is turned a click at a time, perhaps with its counters lifted off for it."""
    tile, steps = hands.rng.choice(line.state.map.tiles), hands.rng.randint(1, 5)
    cleared = tile in line.state.chambers and hands.chance(0.5)
    if cleared:
        hands.do(f"lift {tile}")
    for clicks in [steps] if hands.chance(0.5) else [1] * steps if hands.chance(0.5) else [5] * (6 - steps):
        hands.do(f"rotate {tile} {clicks}", ms=250)
    if cleared:
        hands.do(f"place {tile} from {tile}")
    hands.do("press ok", ms=200)
    hands.tally["moves"] += 1
    return line.after(Rotate(tile, steps))


def undo(hands, line):
    if line.before is None:
        return line
    hands.tally["takebacks"] += 1
    hands.do("press undo", ms=200)
    obey(hands)
    return line.before


def mess(hands):
    """Before a roll or after it, any pieces go anywhere. The lights lead to a game that is the true board."""
    table = hands.table
    counters = [place for place in table.pieces.on if place in table.state.map.tiles]
    row = hands.rng.choice(
        [JUMBLE, JUMBLE, *[KNOCK] * (len(counters) > 1), *[SWEEP] * (len(counters) > 2 and hands.chance(0.5))]
    )
    played = table.played
    hands.begin(row)
    if hands.chance(0.7):
        begin(hands)
    if row == KNOCK:
        hands.knock_and_stand_up(counters)
    elif row == SWEEP:
        hands.sweep(counters)
    else:
        jumble(hands)
    if row == SWEEP:
        obey(hands, until=lambda: table.play.tracker.at_rest)
        judge_sweep(hands, played)
    obey(hands, until=lambda: table.showing("check") and table.play.tracker.at_rest)
    if table.status != "over":
        followed, layout = filter(table.play.places.follows, table.pieces.on), table.play.tracker.layout
        assert set(followed) == set(layout), hands.story()
    recount(hands)
    obey(hands)
    if table.status == "ready" and truth(table) != table.play.arrangement():
        raise Fault("misread", hands, "The rest of the turn went wrong.")


def jumble(hands):
    table, rng = hands.table, hands.rng
    most_held = rng.choice((1, 1, 2, 4))
    for _ in range(rng.randint(1, 12)):
        pieces = table.pieces
        if not pieces.hands or (len(pieces.hands) < most_held and hands.chance(0.6)):
            sort = rng.choice(sorted({sort_of(place) for place in pieces.on} or {None}))
            if sort:
                hands.do(f"lift {rng.choice(sorted(place for place in pieces.on if sort_of(place) == sort))}")
        else:
            source = rng.choice(pieces.hands).source
            hands.do(f"place {rng.choice(free_places(table, source))} from {source}")


def free_places(table, source):
    kit, sort = table.play.places, sort_of(source)
    if sort == TILE:
        return [ring_place(source.partition(".")[0], ring_reading(source) + steps) for steps in range(6)]
    places = [site for site in table.board.sensed if sort_of(site) == sort and site not in table.pieces.on]
    near = [kit.border(tile, side) for tile in table.state.chambers for side in SIDES]
    near += [other for tile in table.state.chambers for other in kit.map.exits[tile].values()]
    return sorted(places) + [place for place in near if place in places] * 6


def obey(hands, until=lambda: False):
    """Do only what the lights and the words ask, to the end of the turn or ``until`` something holds."""
    table = hands.table
    for _ in range(MOST_REPAIR_STEPS):
        hands.rest()
        if table.status in ("ready", "over") or until():
            empty_hands(hands)
            hands.look()
            return
        hands.tally["repair steps"] += 1
        asked = [
            touch
            for touch in table.play.asked()
            if table.play.scenes.light(touch.place) in table.showing("take", "put")
        ]
        if counted := re.search(r"Move (\d) counters? from (the stack on |the Main )?(\w+) to .*?(\w+)\.", table.words):
            source, goal = (table.state.map.main[0] if end == "Chamber" else end for end in counted.group(3, 4))
            if len(table.pieces.on.get(source, ())) >= int(counted[1]):
                hands.do(f"lift {source} {counted[1]}")
                hands.do(f"place {goal}")
                continue
        if asked:
            touch = hands.rng.choice(asked)
            if touch.landed:
                put(hands, touch.place)
            else:
                way = None if table.play.tracker.guide else table.play.progress().way
                hands.do(f"lift {touch.place}")
                # The lights showed where it goes before it was lifted, and that may be out of the sensors' sight.
                steps = way.steps if way else ()
                stopped = [step.source for step in steps if step.stopped]
                for step in steps:
                    if step.source == touch.place and (step.enters or step.target in stopped):
                        hands.do(f"place {step.target}")
        elif "Press OK" in table.words:
            hands.do("press ok", ms=200)
        else:
            choices = table.showing("choice")
            if not choices:
                raise Fault("dead end", hands, "The lights ask for nothing.")
            hands.do(f"spin {hands.rng.choice(choices).partition('.')[2]}", ms=200)
    raise Fault("dead end", hands)


def empty_hands(hands):
    """Counters go where the words say that counters have gone. Whatever else is held goes beside the board."""
    table = hands.table
    while table.pieces.hands:
        believed = table.play.arrangement()
        short = [place for place, on in believed.items() if len(table.pieces.on.get(place, ())) < len(on)]
        main = table.state.map.main[0]
        named = [site for site in short if f"{site} now holds" in table.words or (site == main and table.state.entered)]
        hands.do(f"place {named[0]}" if named and table.pieces.hands[-1].pieces[0].kind == COUNTER else "away")


def put(hands, place):
    """Fetch the piece that the words name, from the hands, from beside the board or off the top of a stack."""
    table, pieces = hands.table, hands.table.pieces
    kind = table.play.reader.sole_kind(place) or block_kind(
        _named_block(table.words, table.play.scenes.place_name(place))
    )
    if not any(handful.pieces[0].kind == kind for handful in pieces.hands):
        if pieces.tray[kind]:
            stack = re.search(rf"(\d) counters (?:go back )?on {place}\b", table.words)
            for _ in range(min(pieces.tray[kind], int(stack[1]) if stack else 1)):
                hands.do(f"place {place} new {kind}")
            return
        if kind == COUNTER:
            if table.play.tracker.guide and "off the top" not in table.words:
                raise Fault("dead end", hands, "The words do not say where the counter is to come from.")
            stacks = [site for site, on in pieces.on.items() if len(on) > 1 or site in table.state.map.main]
            assert stacks, hands.story()
            hands.do(f"lift {stacks[0]} 1")
        else:
            # Two blocks were swapped unseen, so the player puts down one that is to be had.
            spare = [kind for kind in pieces.tray if kind.startswith("block")]
            kind = next((one.pieces[0].kind for one in pieces.hands if one.pieces[0].kind.startswith("block")), None)
            if kind is None:
                assert spare, hands.story()
                hands.do(f"place {place} new {spare[0]}")
                return
    pieces.hands.sort(key=lambda handful: handful.pieces[0].kind == kind)
    hands.do(f"place {place}")


def _named_block(words, place):
    assert place in words, words
    return words[: words.rindex(place)].rpartition(" block")[0].split()[-1]


def recount(hands):
    """No sensor counts a stack or names a block, so the players put those right by the words."""
    table = hands.table
    hands.look()
    true, believed = truth(table), table.play.arrangement()
    wrong = [place for place in {*true, *believed} if true.get(place) != believed.get(place)]
    # A counter that has entered is out of the game, wherever it is put.
    in_play = [place for place in wrong if place not in table.state.map.main and table.status != "over"]
    judge_mishap(hands, in_play)
    if wrong:
        table.pieces.set_out(lay=True)
        table.settle().wait(seconds=1)
