// Files that only some screens need are fetched when the first of those is shown.

/** A browser remembers that a file failed, so the page says so and reloads. @returns {Promise<never>} */
const giveUp = () => new Promise(() => dispatchEvent(new Event("unloadable")));

/** @template T @param {Promise<T>} module from `import()` */
export const loadModule = (module) =>
  module.catch((error) => (error instanceof TypeError ? giveUp() : Promise.reject(error)));

/** @param {string} href */
export const loadStyle = (href) =>
  new Promise((onload) =>
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload })),
  );
