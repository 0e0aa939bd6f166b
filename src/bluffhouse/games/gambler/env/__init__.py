"""Gambler × Gamble! in numbers."""
