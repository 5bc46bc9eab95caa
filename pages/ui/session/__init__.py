"""A visitor's settings, and the widgets and the cache that serve them."""
