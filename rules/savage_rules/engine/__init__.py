"""The state, a transaction, and what a feature must declare. The engine imports no feature."""
