"""The noise study of Senliol, Cataltepe and Sonmez."""
