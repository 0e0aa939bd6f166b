// Public, for the board of any game: cards and chips.

export { card, cardSlot, confetti, denominations, pile } from "../table/pieces.js";
