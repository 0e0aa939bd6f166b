// Screens describe themselves with `h`, and `redraw` changes only what differs. So focus, typed text and
// running animations survive, and a string can only ever become text.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = ["value", "checked", "selected"];

/** @type {WeakMap<Node, VNode | string>} */
const drawn = new WeakMap();
let draw = () => {};
let isScheduled = false;

/**
 * `h("button.primary", { onclick }, "Play")`. Special props: `key` (a new one makes a new element),
 * `class` (a map of names to conditions), `style` (a map), and `created` (called with a new element).
 * @param {string} selector
 * @param {...(Child | Params)} rest
 * @returns {VNode}
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const [first] = rest;
  const hasProps = first && typeof first === "object" && !Array.isArray(first) && !("children" in first);
  const props = hasProps ? { .../** @type {Params} */ (rest.shift()) } : {};
  props.class = [...classes, ...Object.keys(props.class ?? {}).filter((name) => props.class[name])].join(" ") || null;
  return { tag, props, children: flatten(/** @type {Child[]} */ (rest)) };
}

/**
 * An absent child keeps its place as empty text, so that its siblings keep their elements.
 * @param {Child} child
 * @returns {(VNode | string)[]}
 */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child === false || child == null) return [""];
  return [typeof child === "object" ? child : String(child)];
}

/** @param {Element} parent @param {(VNode | string)[]} children */
function patch(parent, children) {
  children.forEach((child, index) => {
    let node = parent.childNodes[index];
    let old = node && drawn.get(node);
    if (typeof child === "string") {
      if (old === child) return;
      node = place(parent, node, document.createTextNode(child));
    } else {
      if (typeof old !== "object" || old.tag !== child.tag || old.props.key !== child.props.key) {
        const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
        const element = isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
        node = place(parent, node, element);
        old = { tag: child.tag, props: {}, children: [] };
        if (child.props.created) queueMicrotask(() => child.props.created(element));
      }
      patch(/** @type {Element} */ (node), child.children);
      update(/** @type {HTMLElement} */ (node), old.props, child.props);
    }
    drawn.set(node, child);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @param {Element} parent @param {ChildNode | undefined} old @param {ChildNode} node */
function place(parent, old, node) {
  if (old) old.replaceWith(node);
  else parent.append(node);
  return node;
}

/** @param {HTMLElement} element @param {Params} old @param {Params} props */
function update(element, old, props) {
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    // A choice always shows the truth. Typed text is left alone until the truth changes.
    const isChoice = name === "checked" || (name === "value" && element.localName === "select");
    if ((value === old[name] && !isChoice) || name === "key" || name === "created") continue;
    if (name.startsWith("on")) {
      Object.assign(element, { [name]: value && ((/** @type {Event} */ event) => handle(value, event)) });
    } else if (name === "style") {
      for (const key of Object.keys({ ...old.style, ...value })) element.style.setProperty(key, value?.[key] ?? "");
    } else if (PROPERTIES.includes(name)) {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? "");
    } else if (value == null || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
    }
  }
}

/** @param {(event: Event) => unknown} handler @param {Event} event */
async function handle(handler, event) {
  if (event.type === "submit") event.preventDefault();
  try {
    const working = handler(event);
    redraw();
    await working;
  } catch (error) {
    dispatchEvent(new CustomEvent("refused", { detail: error }));
  }
  redraw();
}

/** @param {HTMLElement} root @param {() => Child} view */
export function mount(root, view) {
  draw = () => {
    const focused = document.activeElement;
    patch(root, flatten(view()));
    // When the control that a keyboard was on has gone, it carries on from the screen's main place.
    if (focused !== document.body && (!focused?.isConnected || focused.matches(":disabled"))) {
      /** @type {HTMLElement | null} */ (root.querySelector("[data-focus]"))?.focus({ preventScroll: true });
    }
  };
  draw();
}

export function redraw() {
  if (isScheduled) return;
  isScheduled = true;
  setTimeout(() => {
    isScheduled = false;
    draw();
  });
}
