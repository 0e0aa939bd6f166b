// The peer of `cost.py`: boardgame.io's in-memory server, with a game of four that only counts points.
const { Server } = require("boardgame.io/server");

const game = {
  name: "count",
  setup: () => ({ points: [20, 20, 20, 20], cards: [1, 2, 3, 4] }),
  moves: {
    bet: ({ G, playerID }, chips) => {
      G.points[playerID] += chips;
    },
  },
  turn: { minMoves: 1, maxMoves: 1 },
  playerView: ({ G, playerID }) => ({ points: G.points, card: G.cards[playerID] }),
};

// `run` would listen on every address.
const server = Server({ games: [game], origins: [] });
const http = server.app.listen(0, "127.0.0.1", () => console.log(`127.0.0.1:${http.address().port}`));
