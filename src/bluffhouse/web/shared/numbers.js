/** The whole numbers from `first` to `last`. @param {number} first @param {number} last */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** The numbers in a move's notation. @param {string} move */
export const numbersOf = (move) => move.split(" ").slice(1).map(Number);

/** The number of each of these moves that has the verb. @param {string[]} moves @param {string} verb */
export const choices = (moves, verb) => moves.filter((move) => move.startsWith(`${verb} `)).flatMap(numbersOf);
