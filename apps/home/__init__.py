"""What spans the rest: the front page, browsing, search, feeds, health and error pages."""
