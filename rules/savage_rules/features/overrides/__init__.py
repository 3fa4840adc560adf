"""The GM's corrections to a ruling's numbers and results."""
