"""The explorers of the course, one to a file."""
