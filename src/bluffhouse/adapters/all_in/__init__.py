"""All In in numbers."""
