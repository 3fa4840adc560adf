"""Rolls against madness, which days in the Glow, voyages and rest call for, and madness on a sheet."""
