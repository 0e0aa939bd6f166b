// Files that only some screens need are fetched when the first of those is shown.

/** Have `boot.js` say that a file is missing and reload the page, since a failed module is never fetched again.
 * @returns {Promise<never>} */
const reloadPage = () => new Promise(() => dispatchEvent(new Event("unloadable")));

/** Give a module that is being imported. If its file cannot be fetched, the page says so and reloads.
 * @template T @param {Promise<T>} module from `import()` */
export const loadModule = (module) =>
  module.catch((error) => (error instanceof TypeError ? reloadPage() : Promise.reject(error)));

/** Add a style sheet to the page, and wait until it has loaded. @param {string} href */
export const loadStyle = (href) =>
  new Promise((onload) =>
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload })),
  );
