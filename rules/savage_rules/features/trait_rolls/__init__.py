"""Trait rolls, and what every judged roll shares with them."""
