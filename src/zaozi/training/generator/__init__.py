"""Training the emotion generator, EG-GAN."""
