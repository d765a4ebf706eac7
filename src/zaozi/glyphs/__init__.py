"""Outlines, and the geometry done on them. No files and no models."""
