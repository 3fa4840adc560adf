"""Holding an action for a trigger."""
