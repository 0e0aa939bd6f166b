"""All In in numbers."""

from bluffhouse.games.all_in.env.encoding import AllInEncoding

ENCODING = AllInEncoding
