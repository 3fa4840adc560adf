"""Powers and their trappings: defining, learning and casting them."""
