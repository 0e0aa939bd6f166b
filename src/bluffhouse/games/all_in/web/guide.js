// A game that shows each rule of All In.

const record = `
format = 1
game = "all-in"
players = 2
names = ["Fox", "Owl"]
bots = ["casual", "casual"]
moves = [
  "p1 dice 2", "p1 card 7", "p2 card 9", "roll 3 5", "p1 bet 1", "p2 bet 2", "p1 call",
  "p2 dice 1", "p1 card 6", "p2 card 2", "roll 4", "p2 bet 1", "p1 bet 4", "p2 fold",
  "p1 dice 3", "p1 card 10", "p2 card 11", "roll 2 4 6", "p1 bet 6", "p2 all-in",
]
[rules]
points = 8
`;

export const guide = { record, stops: [4, 6, 7, 7, 14, 20], players: 2, rules: { rounds: 4 } };
