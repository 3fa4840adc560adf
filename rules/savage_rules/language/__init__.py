"""What the referee's words are in each language, on cards and as people type them."""
