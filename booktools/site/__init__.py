"""What `make site` adds to the built book: slides, print and downloads."""
