"""From a face to a font.

photo -> `finding` -> `recogniser` -> `mix` -> `palette` -> `generator` -> `atelier` -> glyphs
"""
