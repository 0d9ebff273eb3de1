"""Touches and false readings at exact times."""

SWITCHES = ["volcano-hall", "volcano-pico"]


def timed(table, *steps):
    """Do each action with no time between, let each number of milliseconds pass, and then let the table rest."""
    table.pace_ms = 0
    for step in steps:
        if isinstance(step, str):
            table.do(step)
        else:
            table.run_to(table.now + step)
    table.pace_ms = None
    return table.wait(seconds=2)


def bounces(site, level, count, ms):
    """The switch goes back to its old level so many times."""
    return [ms, f"stick {site} {level}", ms, f"stick {site} free"] * count


def bump(sites, ms):
    return [*(f"stick {site} off" for site in sites), ms, *(f"stick {site} free" for site in sites)]


def slide(source, site, overlap_ms):
    return [f"stick {source} on", f"lift {source}", f"place {site}", overlap_ms, f"stick {source} free"]


def hold_ok(table):
    return table.do("hold ok").wait(seconds=2.5).do("release ok")


def untroubled(table):
    """Whether the table is at rest, and has raised no alarm, doubt or warning."""
    return (table.status, table.alarms, table.warnings, table.showing("check")) == ("ready", 0, [], [])


def switched(changes):
    """Steps that force switches, from words such as ``+a5@0 -a5@32``: on or off, the site, and the time."""
    now = 0
    for change in changes.split():
        site, at = change[1:].split("@")
        yield from (int(at) - now, f"stick {site} {'on' if change[0] == '+' else 'off'}")
        now = int(at)
