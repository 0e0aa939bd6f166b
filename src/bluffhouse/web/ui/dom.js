// Screens describe themselves with `h`, and `redraw` changes only what differs. So focus, typed text and
// running animations survive, and a string can only ever become text.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = ["value", "checked", "selected"];

/** @typedef {{ child: VNode | string, node: ChildNode }} Slot */

/** What each element's children were drawn from. @type {WeakMap<Element, Slot[]>} */
const drawn = new WeakMap();
let draw = () => {};
let scheduled = 0;
let isDrawing = false;

/** Throw if a view is being drawn. Whatever has an effect calls this first, so a view stays a function of state.
 * @param {string} effect what a view must not do */
export function refuseWhileDrawing(effect) {
  if (isDrawing) throw new Error(`A view must not ${effect}. Do that where the state changes.`);
}

/** Run a part of the drawing, during which every effect is refused. @param {() => void} work */
export function withoutEffects(work) {
  isDrawing = true;
  try {
    work();
  } finally {
    isDrawing = false;
  }
}

/** Describe an element of the virtual DOM, as in `h("button.primary", { onclick }, "Play")`. Special props: `key`
 * (an element follows its key among its siblings), `class` (a map of names to conditions), `style` (a map), and
 * `created` (called with a new element).
 * @param {string} selector
 * @param {...(Child | Params)} rest
 * @returns {VNode} */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const [first] = rest;
  const hasProps = first && typeof first === "object" && !Array.isArray(first) && !("children" in first);
  const props = hasProps ? { .../** @type {Params} */ (rest.shift()) } : {};
  props.class = [...classes, ...Object.keys(props.class ?? {}).filter((name) => props.class[name])].join(" ") || null;
  return { tag, props, children: flatten(/** @type {Child[]} */ (rest)) };
}

/** Turn nested children into a flat list.
 * An absent child keeps its place as empty text, so that its siblings keep their elements.
 * @param {Child} child
 * @returns {(VNode | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child === false || child == null) return [""];
  return [typeof child === "object" ? child : String(child)];
}

/** Whether the node drawn for an old child can serve for a new one: it has the same tag and key, or text.
 * @param {VNode | string | undefined} old @param {VNode | string} child */
const canReuse = (old, child) =>
  typeof old === "object" && typeof child === "object"
    ? old.tag === child.tag && old.props.key === child.props.key
    : old === child;

/** Change an element's children to match their description. It compares with what was drawn, and not with the page,
 * whose text a browser's translator may have replaced.
 * @param {Element} parent @param {(VNode | string)[]} children */
function patch(parent, children) {
  const before = drawn.get(parent) ?? [];
  const unused = new Set(before);
  const slots = children.map((child, index) => {
    const candidates = typeof child === "object" && child.props.key !== undefined ? [...unused] : [before[index]];
    const old = candidates.find((slot) => unused.has(slot) && canReuse(slot.child, child));
    if (old) unused.delete(old);
    if (typeof child === "string") return old ?? { child, node: document.createTextNode(child) };
    const element = /** @type {HTMLElement} */ (old?.node ?? createElement(parent, child));
    patch(element, child.children);
    updateProps(element, /** @type {VNode | undefined} */ (old?.child)?.props ?? {}, child.props);
    return { child, node: element };
  });
  drawn.set(parent, slots);
  if (slots.length === before.length && slots.every(({ node }, index) => node === before[index].node)) return;
  for (const [index, slot] of before.entries()) {
    const isTranslated = typeof slot.child === "string" && !slot.node.parentNode;
    if (isTranslated && parent.childNodes.length === before.length) slot.node = parent.childNodes[index];
  }
  const nodes = new Set(slots.map(({ node }) => node));
  for (const node of [...parent.childNodes]) if (!nodes.has(node)) node.remove();
  for (const [index, { node }] of slots.entries()) {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  }
}

/** Make the HTML or SVG element for a description, and schedule its `created` hook.
 * @param {Element} parent @param {VNode} child */
function createElement(parent, { tag, props }) {
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  const element = isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  if (props.created) queueMicrotask(() => withoutEffects(() => props.created(element)));
  return element;
}

/** Set those attributes, properties, styles and handlers of an element that differ from the last drawing.
 * @param {HTMLElement} element @param {Params} old @param {Params} props */
function updateProps(element, old, props) {
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    // A choice always shows the truth. Typed text is left alone until the truth changes.
    const isChoice = name === "checked" || (name === "value" && element.localName === "select");
    if ((value === old[name] && !isChoice) || name === "key" || name === "created") continue;
    if (name.startsWith("on")) {
      Object.assign(element, { [name]: value && ((/** @type {Event} */ event) => runHandler(value, event)) });
    } else if (name === "style") {
      for (const key of Object.keys({ ...old.style, ...value })) element.style.setProperty(key, value?.[key] ?? "");
    } else if (PROPERTIES.includes(name)) {
      const isBeingTyped = element.matches("[type=number]:focus") && Reflect.get(element, name) !== old[name];
      if (Reflect.get(element, name) !== value && !isBeingTyped) Reflect.set(element, name, value ?? "");
    } else if (value == null || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
    }
  }
}

/** Run an event's handler and redraw.
 * A button or a form is marked busy, and ignores events, until its handler's promise settles.
 * @param {(event: Event) => unknown} handler @param {Event} event */
async function runHandler(handler, event) {
  const control = /** @type {Element} */ (event.currentTarget);
  if (event.type === "submit") event.preventDefault();
  if (control.ariaBusy) return;
  const working = handler(event);
  redraw();
  if (!(working instanceof Promise)) return;
  const mark = (/** @type {string | null} */ value) => Object.assign(control, { ariaBusy: value, ariaDisabled: value });
  if (control.matches("button, form")) {
    mark("true");
    // On a slow phone a redraw takes several frames, so the mark is painted first.
    clearTimeout(scheduled);
    requestAnimationFrame(() => setTimeout(drawNow));
  }
  await working.finally(() => {
    mark(null);
    redraw();
  });
}

/** Draw a view into an element, now and at each redraw.
 * @param {HTMLElement} root @param {() => Child} view @param {() => void} ondrawn */
export function mount(root, view, ondrawn) {
  draw = () => {
    const focused = document.activeElement;
    withoutEffects(() => patch(root, flatten(view())));
    ondrawn();
    // When the control that a keyboard was on has gone, it carries on from the screen's main place.
    if (focused !== document.body && (!focused?.isConnected || focused.matches(":disabled"))) {
      /** @type {HTMLElement | null} */ (root.querySelector("[data-focus]"))?.focus({ preventScroll: true });
    }
  };
  draw();
}

/** The times for which a redraw is planned. @type {Set<number>} */
const planned = new Set();

/** Whether less than so many milliseconds have passed since a time.
 * A view can ask, since the page is redrawn when the answer changes.
 * @param {number} milliseconds @param {number} since */
export function isWithin(milliseconds, since) {
  const end = since + milliseconds;
  const left = end - performance.now();
  if (left > 0 && !planned.has(end)) {
    planned.add(end);
    setTimeout(() => planned.delete(end) && redraw(), left + 1);
  }
  return left > 0;
}

/** Draw the page at once, in place of any redraw that is scheduled. */
function drawNow() {
  scheduled = 0;
  draw();
}

/** Schedule the page to be drawn again. Many calls in a row make one drawing. */
export function redraw() {
  scheduled ||= setTimeout(drawNow);
}
