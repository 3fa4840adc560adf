"""Free attacks: the offers, their answers, and moves that would have provoked."""
