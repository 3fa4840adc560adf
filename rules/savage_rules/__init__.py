"""The rules and the referee: pure functions of a board, a ledger and dice."""
