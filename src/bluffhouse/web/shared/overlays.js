// Public, for the board of any game: asking before a move that cannot be taken back.

export { confirm } from "../ui/overlays.js";
