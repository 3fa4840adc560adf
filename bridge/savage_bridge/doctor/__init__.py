"""This package finds out for `savage-bridge doctor` what works, what does not, and the way out."""
