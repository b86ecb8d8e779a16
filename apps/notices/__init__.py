"""The outbox: notices on the site, and mail."""
