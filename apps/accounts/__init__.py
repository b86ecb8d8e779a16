"""People: sign-up, invitations, profiles and time zones."""
