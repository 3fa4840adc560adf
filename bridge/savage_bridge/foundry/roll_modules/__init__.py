"""This package reads the rolls that are made through Better Rolls 2 and SWADE Tools."""
