"""Zaozi (造字) completes a Chinese font from the glyphs it has."""
