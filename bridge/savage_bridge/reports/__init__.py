"""What is made from a table's stored history."""
