"""The Edges that the referee counts are rows of `catalogue.toml`, which `combat.edges` reads."""
