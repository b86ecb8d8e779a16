"""Joining, leaving, handing a seat over, and who is a GM."""
