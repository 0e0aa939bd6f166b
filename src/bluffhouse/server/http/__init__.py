"""Listening, routes, limits and errors."""
