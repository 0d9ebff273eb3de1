"""A random turn, made through the page of a real process. ``may_become`` is told each move before it is begun."""


async def turn(page, state, rng, may_become):
    may_become(flow := rng.choice(state.legal_moves()))
    await page.carry(flow.source, flow.gap)
    await page.carry(flow.middle, flow.source)
