"""`/sb doctor`: passing on what the server has found."""
