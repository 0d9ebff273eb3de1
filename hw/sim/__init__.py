"""Models of the chips, wired from the same board file as the real parts."""

from hw.sim.bench import Bench as Bench
