"""A random turn, made through the page of a real process. ``may_become`` is told each move before it is begun."""

from rules.under_pressure import Roll


async def turn(page, state, rng, may_become):
    await page.act("roll", die=(die := rng.randint(1, 6)))
    direction, way = rng.choice(sorted(state.directions(die).items()))
    may_become(Roll(die, way, None))
    if "spinner.n" not in page.view["board"]["sensed"]:
        await page.act("spin", direction=direction)
    elif direction != state.spinner:
        await page.carry(f"spinner.{state.spinner}", f"spinner.{direction}")
    waiting = {step.source: step.target for step in state.steps(direction) if not step.stopped}
    if not waiting:
        await page.end_turn("End the turn")
    while waiting:
        leader = next(source for source, goal in waiting.items() if goal not in waiting)
        await page.carry(leader, waiting.pop(leader))
