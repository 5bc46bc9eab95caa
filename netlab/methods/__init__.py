"""Classification methods, and the three kinds of part that most of them are assembled from."""
