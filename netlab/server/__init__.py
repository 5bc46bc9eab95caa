"""What the app's server keeps for its visitors."""
