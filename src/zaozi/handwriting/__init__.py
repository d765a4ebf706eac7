"""Sheets to write on: `sheet` is their layout, `printing` makes them, and `reading` reads them."""
