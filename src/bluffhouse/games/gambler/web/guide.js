// A game that shows each rule of Gambler × Gamble!

const record = `
format = 1
game = "gambler"
players = 3
names = ["Fox", "Owl", "Crow"]
bots = ["casual", "casual", "casual"]
moves = [
  "p1 draft 1", "p2 draft 2", "p3 draft 3", "p3 draft 2", "p2 draft 3", "p1 draft 2",
  "p1 fate 1", "p2 fate 0", "p3 fate 0", "p1 nudge 0", "p1 buy 1",
  "p2 fate 0", "p1 fate 0", "p3 fate 0", "p2 nudge 0", "p2 pass",
  "p3 fate 0", "p1 fate 1", "p2 fate 0", "p3 nudge 0", "p3 pass",
  "p1 fate 0", "p2 fate 1", "p3 fate 0", "p1 nudge 0", "p1 buy 4",
  "p2 fate 1", "p1 fate 0", "p3 fate 1", "p2 nudge 0", "p2 pass",
  "p3 fate 1", "p1 fate 1", "p2 fate 1", "p3 nudge 0", "p3 pass",
  "p1 fate 1", "p2 fate 1", "p3 fate 1", "p1 nudge +1",
]
`;

export const guide = { record, stops: [6, 10, 11, 15, 25, 40], players: 3, rules: { goal: 12, max_rounds: 7 } };
