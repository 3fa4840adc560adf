"""Foundry's and the game system's data to events, and effects back."""
