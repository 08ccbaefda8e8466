"""The rules of play: pure, with no clock, chance or storage."""
