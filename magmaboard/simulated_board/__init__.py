"""The true pieces of a simulated board, and the hands that move them. ``hw.sim`` models the chips."""
