"""The one write path, the scheduler, and the pages that every game shares."""
