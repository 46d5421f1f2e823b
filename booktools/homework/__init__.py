"""Homework on fresh numbers."""
