"""Plain data that every other layer passes around."""

from magmaboard.model.line import Line, S
from magmaboard.model.notes import HELP, LEVELS, Notes, Seat
from magmaboard.model.record import MOST_MOVES, IllegalRecord, Record, SavedGame
from magmaboard.model.types import AT_THE_BOARD, Box, Download, Json, Viewer
from magmaboard.model.words import MOST_NAMED, count, harmless, is_shown, listed
