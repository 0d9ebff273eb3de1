"""Messy hands at Alchemy."""

from magmaboard.games.alchemy.open_turn import OpenTurn
from magmaboard.model import Line
from magmaboard.simulation.table import SimulatedTable
from magmaboard.tracker import distance
from rules.alchemy import SQUARES, Place, deal
from rules.alchemy.squares import INDEX, names, touching
from tests.magmaboard.games.alchemy.tables import board, truth
from tests.messy.core import Hands
from tests.messy.judging import (
    CROWD,
    EARLY,
    JUMBLE,
    KNOCK,
    PAIR,
    ROW_END,
    SWEEP,
    WRONG_PIECE,
    Fault,
    judge_mishap,
    judge_play,
    judge_sweep,
)

BOARDS = ("chess-hall", "chess-pico", "chess-rfid")
CROSSED = "a neighbour or a recent pyramid lifted and put back as the next is placed"


def new_table(name, rng):
    players, real = rng.choice((2, 2, 3, 6)), rng.random() < 0.25
    record = {
        "game": "alchemy",
        "players": players,
        "bag": "real" if real else deal(rng),
        "min_pips": rng.choice((6, 7)),
        "connection": rng.choice(("neighbour", "group")),
    }
    options = {"seat2": "easy"} if not real and rng.random() < 0.25 else {}
    return SimulatedTable(board(name), record, options=options)


def planned(table, state):
    """The companion's move, once it has chosen one."""
    return table.play.hints.companions_move(Line(state))


def agrees(table):
    return truth(table) == table.play.believed()[0]


def legal_play(hands):
    """Whatever the handling, the game must be exactly the one that was played, with no alarm."""
    table = hands.table
    hands.begin()
    episode = hands.rng.choice((turns, turns, turns, turns, turns, change_of_mind, undo))
    line = episode(hands, table.play.game.line)
    hands.rest()
    judge_play(hands, line, lambda: truth(table) == line.state.board.pieces())


def turns(hands, line):
    """A few turns. One that had a row on offer is closed by OK, or by whatever the next player does first."""
    unclosed = None
    hands.last_of_row = None
    for _ in range(hands.rng.randint(2, 10)):
        if unclosed is not None and (_needs_ok(hands, line.state) or (hands.habit != EARLY and hands.chance(0.5))):
            _close(hands)
            unclosed = None
        if line.state.waiting == "claim":
            hands.do("claim none")
            line = line.after("no claim")
        if line.state.over:
            break
        line, unclosed = _turn(hands, line, unclosed)
        hands.tally["moves"] += 1
    if unclosed is not None:
        _close(hands)
    return line


def _finish_row(hands):
    if hands.last_of_row:
        _lift_off(hands, [hands.last_of_row])
    hands.last_of_row = None


def _close(hands):
    _finish_row(hands)
    hands.do("press ok", ms=200)


def _needs_ok(hands, state):
    return state.waiting in (None, "claim") or hands.table.play.game.seats[state.turn - 1].computer


def _turn(hands, line, vacated):
    """Returns the line after it, and the squares that it emptied if it is still open."""
    table, rng = hands.table, hands.rng
    draws = []
    while line.state.waiting == "draw":
        draws.append(f"draw {rng.choice([kind for kind, n in line.state.unseen().items() for _ in range(n)])}")
        line = line.after(draws[-1])
    state, computer = line.state, table.play.game.seats[line.state.turn - 1].computer
    if computer:
        hands.look()
        if not planned(table, state):
            raise Fault("misread", hands, f"Expected {line.moves[-5:]}, got {table.played[-5:]}.")
    move = planned(table, state) if computer else choose(hands, state)
    rows = state.offers(move.square)
    if draws or move.square in (vacated or ()):
        _finish_row(hands)
    if vacated:
        _avoid_row_end(hands, line, vacated, move.square)
    early = len(draws) == 1 and vacated is None and hands.chance(0.3)
    for draw in () if early else draws:
        hands.do(draw)
    _put(hands, line, move.square, vacated or ())
    _finish_row(hands)
    if early:
        hands.tally["placements before the draw"] += 1
        hands.do(draws[0])
    if vacated and move.square in vacated:
        hands.look()
    if "If that was" in table.words:
        hands.tally["placements where the row stood"] += 1
        hands.do("press ok", ms=200)
    taken = next((row.squares for row in rows if row.ends == move.take), ())
    if rows and not computer and hands.chance(0.25):
        _think_again(hands, rng.choice(rows).squares, _recent(line))
    order = rng.sample(taken, len(taken))
    if order and hands.habit == EARLY and not computer:
        hands.last_of_row = order.pop()
    _lift_off(hands, order)
    hands.tally["rows taken"] += bool(taken)
    return line.after(move), taken if rows and not computer else None


def _avoid_row_end(hands, line, vacated, square):
    """Finish the turn before, where placing on this square could as well mean that a shorter row was taken."""
    last = hands.last_of_row
    if square in vacated and _leaves_a_row(line, vacated, square) and not hands.twin(ROW_END):
        _close(hands)
    offered_again = any(last in row.squares for row in line.state.offers(square))
    if offered_again and _leaves_a_row(line, vacated, last) and not hands.twin(ROW_END):
        _finish_row(hands)


def _leaves_a_row(line, vacated, square):
    """Whether the row that was just taken, less this square, was on offer too."""
    turn = next(one for one in line.backward() if isinstance(one.move, Place))
    return any(
        {*row.squares, square} == set(vacated) != set(row.squares) for row in turn.before.state.offers(turn.move.square)
    )


def choose(hands, state):
    """Pieces gather by colour, so that rows come often."""
    rng, chances = hands.rng, state.chances()
    if chances and hands.chance(0.8):
        square = rng.choice(sorted(chances))
        return Place(square, rng.choice(chances[square]).ends if hands.chance(0.8) else None)
    beside = names(touching(state.board.squares_of(state.held[0])) & ~state.board.occupied)
    return Place(rng.choice(beside if beside and hands.chance(0.8) else state.board.empty()))


def _put(hands, line, square, vacated):
    """Slid in across other squares, or put down while another hand straightens a pyramid, or set straight after."""
    rng, on, state = hands.rng, hands.table.pieces.on, line.state
    way = [square]
    while hands.chance(0.25) and len(way) < 4:
        way += rng.choices(free := [s for s in names(touching(1 << INDEX[way[-1]])) if s not in on], k=bool(free))
    if hands.chance(0.05):
        way.insert(0, square)
    hands.tally["brushes"] += len(way) - 1
    other = rng.choice(sorted(on)) if len(on) > 9 and len(way) == 1 and hands.chance(0.08) else None
    close = other and (other in _recent(line) or distance(other, square) <= 1 or square in vacated)
    if other not in (None, hands.last_of_row) and (not close or hands.twin(CROSSED)):
        hands.tally["straightenings"] += 1
        hands.do(f"lift {other}", ms=80)
        hands.do(f"place {square} new {state.held}", ms=80)
        hands.do(f"place {other} from {other}")
        return
    *passed, _ = reversed(way)
    for step, site in enumerate((*passed, square)):
        ms = rng.choice((40, 70, 120)) if step < len(passed) else None
        hands.do(f"place {site}" if step else f"place {site} new {state.held}", ms=ms)
        if step < len(passed):
            hands.do(f"lift {site}", ms=80)


def _lift_off(hands, squares):
    """One at a time or by the handful."""
    pieces = hands.table.pieces
    for square in squares:
        hands.do(f"lift {square}")
        while pieces.hands and hands.chance(0.6):
            hands.do("away")
    while pieces.hands:
        hands.do("away")


def _recent(line):
    return [one.move.square for one in line.backward() if isinstance(one.move, Place)][:2]


def _think_again(hands, squares, recent):
    hands.tally["changes of mind"] += 1
    lifted = hands.rng.sample(squares, hands.rng.randint(1, len(squares)))
    if lifted[0] in recent and not hands.twin(CROSSED):
        return
    for square in lifted:
        hands.do(f"lift {square}")
    for square in hands.rng.sample(lifted, len(lifted)):
        hands.do(f"place {square} from {square}")


def change_of_mind(hands, line):
    """A pyramid is lifted and put back, or the next piece is tried on a square and picked up again."""
    state, rng = line.state, hands.rng
    hands.tally["straightenings"] += 1
    quiet = [square for square in state.board.empty() if square not in state.chances()]
    if state.waiting == "place" and state.in_bag > 12 < len(quiet) and hands.chance(0.4):
        square = rng.choice(quiet)
        hands.do(f"place {square} new {state.held}", ms=120)
        hands.do(f"lift {square}", ms=80)
        hands.do("away")
        return line
    for square in rng.choices(standing := sorted(state.board.pieces()), k=bool(standing)):
        hands.do(f"lift {square}")
        hands.do(f"place {square} from {square}", ms=200)
    return line


def undo(hands, line):
    if (back := hands.table.play.undone()) is None:
        return line
    hands.tally["takebacks"] += 1
    hands.do("press undo", ms=200)
    hands.obey()
    return back


def mess(hands):
    """From any mishap the lights lead back to a game, which is the true board unless the sensors could not know."""
    table, state = hands.table, hands.table.state
    mishaps = {JUMBLE: jumble, KNOCK: knock, CROWD: crowd, PAIR: lift_two, SWEEP: Hands.sweep}
    can_crowd = state.waiting == "place" and not (table.play.game.seat.computer or hands.tagged)
    standing, played = len(table.pieces.on), table.played
    row = hands.rng.choice(
        [JUMBLE, JUMBLE, *[KNOCK, PAIR] * (standing > 1), *[SWEEP] * (standing > 2), *[CROWD] * can_crowd]
    )
    hands.begin(row)
    mishaps[row](hands)
    _obey(hands)
    if row == SWEEP:
        judge_sweep(hands, played)
    believed = truth(table) if table.status == "over" else table.state.board.pieces()
    assert truth(table).keys() == believed.keys(), hands.story()
    wrong = [square for square, kind in truth(table).items() if kind != believed[square]]
    assert not (wrong and hands.tagged), f"the readers could have known. {hands.story()}"
    judge_mishap(hands, wrong)
    if wrong:
        table.ask("lay-out")
        hands.obey()
        assert truth(table) == table.state.board.pieces(), hands.story()


def knock(hands):
    hands.knock_and_stand_up()


def lift_two(hands):
    """Both go back where they were, but no switch could tell if they did not."""
    lifted = hands.rng.sample(sorted(hands.table.pieces.on), 2)
    for square in lifted:
        hands.do(f"lift {square}")
    for square in hands.rng.sample(lifted, 2):
        hands.do(f"place {square} from {square}", ms=200)


def crowd(hands):
    table, square = hands.table, hands.rng.choice(hands.table.state.board.empty())
    played = [*table.played, square]
    hands.crowd(f"place {square} new {table.state.held}")
    hands.rest()
    if table.played != played:
        raise Fault("misread", hands)


def jumble(hands):
    """Any pyramids go anywhere, from the board or from beside it, often while a row is on offer."""
    table, rng = hands.table, hands.rng
    pieces, state = table.pieces, table.state
    if state.waiting == "place" and (chances := state.chances()) and not table.play.game.seat.computer:
        hands.do(f"place {rng.choice(sorted(chances))} new")
    for _ in range(rng.randint(1, 10)):
        empty = [square for square in SQUARES if square not in pieces.on]
        if pieces.on and (not pieces.hands or hands.chance(0.4)) and hands.chance(0.9):
            lit = [square for square in table.showing("offer") if square in pieces.on]
            hands.do(f"lift {rng.choice(lit if lit and hands.chance(0.6) else sorted(pieces.on))}")
        elif pieces.hands and hands.chance(0.2):
            hands.do("away")
        elif pieces.hands and empty:
            hands.do(f"place {rng.choice(empty)} from {rng.choice(pieces.hands).source}")
        elif empty:
            hands.look()
            kind, due = rng.choice(sorted(pieces.tray)), table.play.to_place
            # To a switch, a wrong piece placed is the twin of the right one.
            wrong = hands.tagged or (hands.chance(0.5) and hands.twin(WRONG_PIECE))
            hands.do(f"place {rng.choice(empty)} new {kind if wrong or not pieces.tray[due] else due}")


def _obey(hands):
    """As ``Hands.obey``, but a turn may also wait for OK, or for the piece that was drawn."""
    table = hands.table
    for _ in range(200):
        hands.rest()
        if table.status in ("ready", "over"):
            return hands.obey()
        if table.play.asked():
            hands.obey_once()
        elif "enter the piece" in table.words:
            hands.do(f"draw {next(kind for kind, left in table.state.unseen().items() if left)}")
        elif isinstance(table.state, OpenTurn) and table.play.ahead:
            assert "OK" in table.words, hands.story()
            hands.do("press ok", ms=200)
        else:
            hands.do(f"lift {hands.rng.choice(table.showing('offer'))}")
    raise Fault("dead end", hands)
