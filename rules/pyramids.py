"""The colours and sizes of the pyramids, by the letters and pips that records use."""

COLOURS = {
    "R": "red",
    "O": "orange",
    "Y": "yellow",
    "G": "green",
    "C": "cyan",
    "B": "blue",
    "P": "purple",
    "K": "black",
    "W": "white",
    "T": "clear",
}
SIZES = {1: "small", 2: "medium", 3: "large"}
