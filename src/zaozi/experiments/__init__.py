"""The two papers' experiments: they train through `training`, score, and write a report."""
