"""A turn's actions, and the multi-action penalty."""
