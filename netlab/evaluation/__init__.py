"""How a method is tested: splits, noise and scores."""
