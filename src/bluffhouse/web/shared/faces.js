// Public, for the board of any game: players' portraits.

export { portrait } from "../ui/faces.js";
