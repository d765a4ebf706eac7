"""Character sets, and the characters that a text asks for."""
