"""The one write path, and the scheduler that keeps the clock. No request, form or template."""
