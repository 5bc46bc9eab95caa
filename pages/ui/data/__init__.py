"""Choosing, uploading and correcting a network."""
