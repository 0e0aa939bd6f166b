/** The whole numbers from `first` to `last`. @param {number} first @param {number} last */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** The total of some numbers. @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** A share from 0 to 1 as a whole percentage. @param {number} share */
export const percent = (share) => Math.round(100 * share);
