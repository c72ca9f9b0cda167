"""Bringing characters in, and taking them away."""
