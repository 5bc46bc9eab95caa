"""The lessons of the Learn page: their words, their experiments and what they say of the results."""
