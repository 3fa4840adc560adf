"""Scenario files: a board, some steps and the rulings expected."""
