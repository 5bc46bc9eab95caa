"""Rank the unlabelled nodes by how like they are to a list, when only one class is known."""
