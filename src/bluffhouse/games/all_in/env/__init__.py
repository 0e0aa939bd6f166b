"""All In as numbers, for the research environments and the compiled batches."""

from bluffhouse.games.all_in.env.encoding import AllInEncoding

ENCODING = AllInEncoding
