// Speaks while the page cannot: before it has loaded, if it fails to, and in a browser that is too old for it.
// The server sets this into the HTML, with its texts. Keep it to what browsers of 2016 understand.
{
  const texts = JSON.parse(/** @type {string} */ (/** @type {HTMLElement} */ (document.currentScript).dataset.texts));
  const words = navigator.languages.map((tag) => texts[tag.split("-")[0]]).find(Boolean) || texts.en;
  const features = ["color: color-mix(in srgb, red, blue)", "selector(:hasText(a))"];
  const isOld = !(window.CSS && "findLast" in Array.prototype && features.every((each) => CSS.supports(each)));
  let key = "line.loading";
  let isBroken = false;

  /** @param {string} next */
  const say = (next) => {
    key = isBroken ? "line.retrying" : next;
    const note = document.getElementById("boot");
    if (!note) return;
    note.textContent = words[isOld ? "line.old-browser" : key];
    note.hidden = !(isOld || isBroken) && Boolean(document.querySelector("main"));
  };
  // A browser remembers that a file failed, so only a reload fetches it again.
  const reloadWhenBack = () =>
    fetch("healthz")
      .then((answer) => (answer.ok ? location.reload() : Promise.reject()))
      .catch(() => setTimeout(reloadWhenBack, 1500));
  const fail = () => {
    if (!isBroken) setTimeout(reloadWhenBack, 1500);
    isBroken = true;
    say(key);
  };

  addEventListener(
    "error",
    ({ target }) => target instanceof Element && target.matches("script, [rel=stylesheet]") && fail(),
    true,
  );
  addEventListener("unloadable", fail);
  addEventListener("trouble", () => say("line.retrying"));
  addEventListener("mounted", () => say(key));
  document.addEventListener("readystatechange", () => setTimeout(() => say(key), 300));
}
