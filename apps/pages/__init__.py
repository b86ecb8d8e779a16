"""What any page of a game is made of: its data, who is let in, forms, and the composer."""
