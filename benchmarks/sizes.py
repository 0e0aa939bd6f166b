"""The size of each named configuration.

Complete games are counted by Knuth's estimate, the mean product of the choices along a random game.
Long games are rare and weigh most, so for the larger configurations it tends to fall short.
"""

import math
import random
from statistics import fmean

from bluffhouse.adapters import encoding

SAMPLES = 2000

for name in encoding.configurations():
    game, source, products, lengths = encoding.load(name), random.Random(0), [], []
    for _ in range(SAMPLES):
        state, product = game.start(), 1
        while not state.is_over:
            legal = state.legal_moves(state.to_move[0])
            state, product = state.play(state.to_move[0], source.choice(legal)), product * len(legal)
        products.append(product)
        lengths.append(len(state.history))
    codes, games = encoding.of(game), math.log10(sum(products)) - math.log10(SAMPLES)
    print(
        f"{name}: {len(codes.moves)} actions, {codes.width} observed, {fmean(lengths):.0f} moves at random, "
        f"at most {codes.longest}, about 10^{games:.1f} games"
    )
