"""Games, their seats, journal and rolls, and who may see them."""
