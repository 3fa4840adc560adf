"""The console: the GM's pages."""
