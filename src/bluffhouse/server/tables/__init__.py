"""The rules of a table: seats, turns, clocks and talk. No web or database library is used here.

Each function changes a `LoadedTable` in place, or raises a `Refusal`. Its caller works on a copy, and stores
that only if all went well.
"""
