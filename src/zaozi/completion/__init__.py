"""Drawing the characters that a font lacks, in its style."""
