"""The referee's public face: the names that other programs may import. Start at `decide.decide`."""
