"""Geometry: places, distances and walls."""
