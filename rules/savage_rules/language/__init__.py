"""This package holds the referee's words in each language, on cards and as people type them."""
