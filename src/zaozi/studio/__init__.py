"""The studio: a page over the public API, for one person on their own machine.

`projects` keeps each font on the disk, `jobs` runs the long calls in processes of their own, and
the routes in `making` and `reviewing` connect those to the page.
"""
