"""Shaken of both kinds: causing it, and recovering from it."""
