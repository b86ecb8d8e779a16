"""What spans the rest: the front page, browsing, people, health and error pages."""
