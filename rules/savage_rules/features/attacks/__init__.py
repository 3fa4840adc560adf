"""Attacks, whoever rolls the dice."""
