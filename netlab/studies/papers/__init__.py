"""The two papers' studies, run again and set beside their published figures."""
