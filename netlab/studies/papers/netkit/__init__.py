"""The NetKit case study of Macskassy and Provost 2007."""
