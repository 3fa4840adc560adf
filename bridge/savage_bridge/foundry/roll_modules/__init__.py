"""Rolls made through Better Rolls 2 and SWADE Tools."""
