"""A random turn, made through the page of a real process. ``may_become`` is told each move before it is begun."""

from rules.alchemy import Place


async def turn(page, state, rng, may_become):
    chances = state.chances()
    may_become(Place(square := rng.choice(sorted(chances) or state.board.empty())))
    await page.touch("place", site=square, kind=state.held)
    if rows := chances.get(square):
        may_become(Place(square, rows[0].ends))
        for taken in rows[0].squares:
            await page.touch("lift", site=taken)
            await page.act("away")
        await page.end_turn(f"row {rows[0]}")
