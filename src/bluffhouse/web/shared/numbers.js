// Public, for the board of any game: small sums.

export { percent, range, sum } from "../ui/numbers.js";
