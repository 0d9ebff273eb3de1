"""The recipes, run as their page says, and ``magmaboard events`` beside real companions."""

import json
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import tomlkit

from tests.firmware_bridge.real_pico import RealPico
from tests.hw.table import board
from tests.magmaboard.simulation.test_make import MAGMA
from tests.magmaboard.web.browsing import PATIENCE, Companion

RECIPES = Path(__file__).parent.parent / "docs/recipes"
ERUPTS = {"game": "under-pressure", "map": {"tiles": "b2 c2", "main": "b3", "starts": "b2 b2 b2 b2"}}
VENTS = {"game": "under-pressure", "map": {"tiles": "b1 b2", "main": "b3", "starts": "b1 b2 b2 b2"}}


def fed(recipe, events, *words, **environment):
    lines = "".join(f"{json.dumps(event)}\n" for event in events)
    command = [sys.executable, RECIPES / recipe, *words]
    done = subprocess.run(command, input=lines, env=os.environ | environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def wait_for(done):
    give_up = time.monotonic() + PATIENCE
    while not done():
        assert time.monotonic() < give_up
        time.sleep(0.02)


def test_each_move_is_spoken(make_table, tmp_path):
    (voice := tmp_path / "espeak-ng").write_text('#!/bin/sh\necho "$1"\n')
    voice.chmod(0o755)

    events = make_table("volcano-hall", MAGMA).make("c5-c3").events

    assert fed("speak_moves.py", events, PATH=str(tmp_path)) == ["Move 1: c5 to c3"]


def test_the_command_is_called_for_a_full_eruption_or_a_solved_magma_alone(make_table):
    def calls(board, record, *moves):
        table = make_table(board, record)
        for move in moves:
            table.make(move)
        assert table.status == "over"
        return fed("on_eruption.py", table.events, "echo", "boom")

    assert calls("hex-hall", ERUPTS, "6 cw") == calls("volcano-hall", MAGMA, "c5-c3") == ["boom"]
    assert calls("hex-hall", VENTS, "6 cw", "6 cw") == []


@pytest.mark.real_clock
def test_a_sensor_lights_its_led(tmp_path):
    with RealPico(board("volcano-pico", pad=None), occupied=["a1"]) as pico:
        (path := tmp_path / "board.toml").write_text(tomlkit.dumps(pico.board.as_data()))
        with subprocess.Popen([sys.executable, RECIPES / "light_from_sensor.py", path]) as recipe:
            try:
                wait_for(lambda: pico.leds() == {"a1": (0, 102, 0)})
                pico.set("c3", True)
                pico.set("a1", False)
                wait_for(lambda: pico.leds() == {"c3": (0, 102, 0)})
            finally:
                recipe.send_signal(signal.SIGINT)
        wait_for(lambda: pico.leds() == {})
    assert recipe.returncode == 0


@pytest.mark.real_clock
def test_the_command_may_start_first_and_outlasts_a_companion(tmp_path):
    command, home = [sys.executable, "-m", "magmaboard", "events"], {"MAGMABOARD_HOME": str(tmp_path)}
    heard = []
    with subprocess.Popen(command, env=os.environ | home, stdout=subprocess.PIPE, bufsize=0) as events:
        try:
            # There is no sign that it has begun to listen, so companions come and go until it has heard two.
            for game in ("magma", "alchemy", "magma", "alchemy"):
                if len(heard) < 2:
                    Companion(tmp_path, game).stop()
                    if select.select([events.stdout], [], [], PATIENCE / 4)[0]:
                        heard.append((game, json.loads(events.stdout.readline())))
        finally:
            events.send_signal(signal.SIGINT)

    assert [(event["event"], event["game"] == game) for game, event in heard] == [("game", True)] * 2
    assert events.returncode == 130
