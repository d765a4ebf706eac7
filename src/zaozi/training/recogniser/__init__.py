"""Training the expression recogniser."""
