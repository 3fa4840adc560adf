"""Damage: rolling it, soaking it and applying it."""
