"""One rule a file. Each takes figures and house rules, and returns its result with the reasons."""
