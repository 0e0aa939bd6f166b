"""All In: a round is a street of poker in which the players choose their own cards."""
