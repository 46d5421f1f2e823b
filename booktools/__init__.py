"""The tools that turn the chapters into a site, slides, a PDF and homework."""
