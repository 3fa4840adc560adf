"""This package turns Foundry's and the game system's data into events, and effects back."""
