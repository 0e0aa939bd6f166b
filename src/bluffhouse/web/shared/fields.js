// Public, for the board of any game: form controls.

export { faultIn, inputOf, numberInput, select, toggle } from "../ui/fields.js";
