"""This package keeps everything that is stored, in one SQLite file."""
