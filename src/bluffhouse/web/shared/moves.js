// Public, for the board of any game: moves and their buttons.

export { choices, moveButtons, numbersOf } from "../table/moves.js";
