"""Training VGSN, the Variational Grid Setting Network, and the VAE that its paper compares."""
