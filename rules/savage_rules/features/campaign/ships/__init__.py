"""Ships, their crews, and the captain's roll."""
