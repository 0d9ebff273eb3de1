"""The board file's table for each kind of sensor: its keys, the pins that it takes, and the words for its faults."""
