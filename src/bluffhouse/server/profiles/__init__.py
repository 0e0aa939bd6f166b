"""People over many evenings. No web or database library.

What happened is stored: a person's results, and their answers to puzzles. Their ratings, rungs, streaks and
scores are worked out from that, in `totals.py`. So joining two histories is a union, in `history.py`.
"""
