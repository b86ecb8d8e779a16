"""Games written down: moves, dice, and what should then be seen."""
