"""Commands in, cards out."""
