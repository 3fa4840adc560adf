"""The rules and the referee: pure functions of a board, a ledger and dice."""

# Whichever part is imported, the features must be installed before a record is stored or a line is read.
from savage_rules import features as features

# isort: split
from savage_rules import old_names as old_names
