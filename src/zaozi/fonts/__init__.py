"""Reading, extending and building font files: the only code that knows a table."""
