"""New games and their settings, practice tables, examples and rule pages."""
