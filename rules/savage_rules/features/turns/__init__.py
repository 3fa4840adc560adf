"""The combat tracker: turns, side initiative and phases."""
