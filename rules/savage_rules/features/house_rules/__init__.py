"""The rules in force: showing them, and changing them from chat or from a file."""
