"""The campaign between fights: glowmadness, ships, trade and trappings."""
