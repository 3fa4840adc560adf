// Changes a part of the page in place, so that the focus, an open list and what was typed all stay.

/** Tells which of its siblings a node is, from one version of the page to the next. @param {Node} node */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.id || (node.getAttribute("href") ?? node.getAttribute("value") ?? "")}`;
}

/** @param {Element} element @param {Element} fresh */
function patchAttributes(element, fresh) {
  for (const name of new Set([...element.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // Whether a `details` is open, and which option is picked, are for the reader to say.
    if (name === "open" || name === "selected" || value === element.getAttribute(name)) continue;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

/** Pairs each fresh child with the old one that it is a version of. @param {Node} node @param {Node} fresh */
function pairChildren(node, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const old = new Map();
  for (const child of node.childNodes) {
    if (!old.get(keyOf(child))?.push(child)) old.set(keyOf(child), [child]);
  }
  const pairs = [...fresh.childNodes].map((child) => ({ child, known: old.get(keyOf(child))?.shift() }));
  return { pairs, gone: [...old.values()].flat() };
}

/** Makes a node look like its fresh version, whose children it may take. @param {Node} node @param {Node} fresh */
export function patch(node, fresh) {
  if (node instanceof Element && fresh instanceof Element) patchAttributes(node, fresh);
  else if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
  const { pairs, gone } = pairChildren(node, fresh);
  for (const child of gone) child.remove();
  let next = node.firstChild;
  for (const { child, known } of pairs) {
    // A node that is moved loses the focus, so the others are moved around it.
    if (known && (known === next || known.contains(document.activeElement))) next = known.nextSibling;
    else node.insertBefore(known ?? child, next);
    if (known) patch(known, child);
  }
}
