"""Python in the page: the runtime that the site serves, and the editor that uses it."""
