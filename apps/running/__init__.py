"""What a GM does in play: the clock, the desk, corrections, rewinds and house rules."""
