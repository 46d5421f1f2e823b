"""The book's explorers, one module for each chapter. They are built from the kit one folder up."""
