"""Voyages: days under sail, and the rolls against madness that fall due on them."""
