"""`make bench`: accuracy and speed, beside the libraries that a reader would use instead."""
