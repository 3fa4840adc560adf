"""Deals in an island's market: selling, searching for gear and buying goods."""
