"""Training the networks. This is the only code that imports PyTorch."""
