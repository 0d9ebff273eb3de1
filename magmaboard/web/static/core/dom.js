// Describes what the page should show, and patches the document to match, so that focus and drags outlive a redraw.
// A string is only ever text: nothing here can turn one into markup.

const SVG = "http://www.w3.org/2000/svg";
const drawn = Symbol("drawn");

/**
 * Describe an HTML or SVG element: `h("button.primary", { onclick }, "Undo")`.
 *
 * The props may be left out. They are attributes, apart from `on…` (a handler), `style` (an object), `key` (tells
 * siblings apart in a list that changes), `value` and `checked`. Children are descriptions, text, numbers or arrays
 * of them; null, undefined and booleans draw nothing.
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const first = children[0];
  const props = first?.constructor === Object && !first[drawn] ? { ...children.shift() } : {};
  props.class = [...classes, props.class].filter(Boolean).join(" ") || null;
  return { [drawn]: true, tag, props, children };
}

/** Make the children of `parent` match the descriptions. */
export function render(parent, ...children) {
  const wanted = identify(children);
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    if (wanted.has(node[drawn]?.identity)) kept.set(node[drawn].identity, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [identity, child] of wanted) {
    const node = kept.get(identity) ?? create(parent, child, identity);
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    if (child[drawn]) patch(node, child);
    else if (node.data !== String(child)) node.data = child;
  }
}

/** Add a style sheet, once: `await loadStyle(new URL("view.css", import.meta.url))`. */
export function loadStyle(url) {
  if ([...document.querySelectorAll("link")].some((link) => link.href === String(url))) return Promise.resolve();
  return new Promise((done) => {
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href: url, onload: done, onerror: done }),
    );
  });
}

// A child is known by its key or its place, and an array holds one place however long it is.
function identify(children, path = "", found = new Map()) {
  children.forEach((child, index) => {
    if (Array.isArray(child)) identify(child, `${path}${index}/`, found);
    else if (child != null && typeof child !== "boolean") {
      const identity = `${path}${child.props?.key == null ? index : `=${child.props.key}`} ${child.tag}`;
      found.set(found.has(identity) ? `${identity} ${index}` : identity, child);
    }
  });
  return found;
}

function create(parent, child, identity) {
  let node;
  if (!child[drawn]) node = document.createTextNode("");
  else if (child.tag === "svg" || parent.namespaceURI === SVG) node = document.createElementNS(SVG, child.tag);
  else node = document.createElement(child.tag);
  node[drawn] = { identity, props: {} };
  return node;
}

function patch(node, description) {
  if (node[drawn].description === description) return;
  const { props, children } = (node[drawn].description = description);
  const old = node[drawn].props;
  node[drawn].props = props;
  const { key, style, value, checked, ...plain } = { ...old, ...props };
  for (const name in plain) {
    if (props[name] !== old[name]) setProp(node, name, props[name]);
  }
  for (const name in { ...old.style, ...style }) {
    if (props.style?.[name] !== old.style?.[name]) node.style.setProperty(name, props.style?.[name] ?? "");
  }
  render(node, ...children);
  // A field that is being typed in keeps its half-written text until the value really changes.
  const typing = node === document.activeElement && value === old.value;
  if ("value" in props && !typing && node.value !== String(value ?? "")) node.value = value ?? "";
  if ("checked" in props) node.checked = Boolean(checked);
}

function setProp(node, name, value) {
  if (name.startsWith("on")) node[name] = value || null;
  else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}
