"""The data that games start from: designs, maps, tile sets and board files, one TOML file each."""

from pathlib import Path

FOLDER = Path(__file__).parent
