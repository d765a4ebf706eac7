"""Training the painter: fonts become lessons, and lessons train its three networks together."""
