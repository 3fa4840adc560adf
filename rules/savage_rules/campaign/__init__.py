"""The rules between fights: one a file."""
