/** Foundry's enrichment: inline rolls, document links and addresses in any text node come alive. */
import { h } from "../../common/html.js";
import { fromUuidSync } from "../core/database.js";
import { Roll } from "../dice/roll.js";

const LIVE =
  /\[\[(\/[a-z]+\s)?(.+?)]](?:{[^}]+})?|@(UUID|Actor|Item|Scene|Macro)\[([^\]]+)](?:{([^}]+)})?|((?:https?:\/\/|www\.)[^\s<]+)/gi;

/** @param {RegExpMatchArray} match @returns {Node | string} */
function enrichMatch([text, command, formula, kind, target, label, address]) {
  if (address)
    return h("a", { class: "hyperlink", href: address, target: "_blank", rel: "nofollow noopener" }, address);
  if (target) {
    const linked = fromUuidSync(kind === "UUID" ? target : `${kind}.${target}`);
    return h(
      "a",
      { class: linked ? "content-link" : "content-link broken", "data-uuid": target },
      label ?? linked?.name ?? target,
    );
  }
  if (command) return h("a", { class: "inline-roll roll", "data-formula": formula }, formula);
  try {
    return h(
      "a",
      { class: "inline-roll inline-result", title: formula },
      new Roll(formula).evaluateSync().total,
    );
  } catch {
    return text;
  }
}

/** @param {Element} element */
export function enrich(element) {
  element.normalize();
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
  for (const node of nodes) {
    const pieces = [];
    let done = 0;
    for (const match of node.data.matchAll(LIVE)) {
      pieces.push(node.data.slice(done, match.index), enrichMatch(match));
      done = match.index + match[0].length;
    }
    if (pieces.length) node.replaceWith(...pieces, node.data.slice(done));
  }
}
