"""This package serves the console, which is the GM's pages."""
