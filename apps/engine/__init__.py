"""What every ruleset is written against. Plain Python: nothing here imports Django."""
