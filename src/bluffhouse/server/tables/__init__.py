"""The rules of a table: seats, turns, clocks and talk. No web or database library is used here."""
