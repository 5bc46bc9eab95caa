"""What any part of netlab may use. Nothing here knows what a network is."""
