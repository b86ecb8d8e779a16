"""Reading, posting and moderating."""
