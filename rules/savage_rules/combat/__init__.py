"""Each file holds one rule, which takes figures and house rules, and returns its result with the reasons."""
