// Public, for the board of any game: describing elements.

export { h } from "../ui/dom.js";
