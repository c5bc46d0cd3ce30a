"""What can be learned about an objective without training a network."""
