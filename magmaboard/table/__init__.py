"""The table: a state machine without I/O. Events and the time go in; a scene and games to save come out."""

from magmaboard.table.activity import Activity
from magmaboard.table.context import TableContext
from magmaboard.table.hints import Hints
from magmaboard.table.occupancy import is_ring, site_of, turned_place
from magmaboard.table.open_game import OpenGame
from magmaboard.table.page import GamePage
from magmaboard.table.play import Play
from magmaboard.table.scenes import Scenes
from magmaboard.table.search import KeepGoing, Search
from magmaboard.table.table import Table
from magmaboard.table.turn import Turn
