// Public, for the board of any game: texts in the reader's language.

export { list, t } from "../ui/text.js";
