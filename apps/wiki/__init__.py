"""Rule pages, a wiki for each game, and one for the site."""
