/** The settings and menus that the system and the module registered. */
import { h } from "../../common/html.js";
import { DialogV2 } from "./dialog.js";

/** @param {Data} setting */
function control({ id, namespace, key, type, choices }) {
  const value = game.settings.get(namespace, key);
  if (choices) {
    const options = Object.entries(choices).map(([choice, label]) =>
      h("option", { value: choice, selected: choice === String(value) }, game.i18n.localize(label)),
    );
    return h("select", { name: id }, options);
  }
  if (type === Boolean) return h("input", { type: "checkbox", name: id, checked: value });
  return h("input", { type: type === Number ? "number" : "text", name: id, value });
}

/** @param {Data} entry @param {Data} field */
const row = ({ name, hint }, field) => [
  h("label", { class: "form-group" }, h("span", {}, game.i18n.localize(name)), field),
  !!hint && h("p", { class: "hint" }, game.i18n.localize(hint)),
];

export async function openSettings() {
  const { isGM } = game.user;
  const settings = [...game.settings.settings.values()].filter(
    ({ config, scope }) => config && (isGM || scope !== "world"),
  );
  const menus = [...game.settings.menus].filter(([, { restricted }]) => isGM || !restricted);
  const content = h(
    "div",
    {},
    menus.map(([id, menu]) =>
      row(menu, h("button", { type: "button", "data-menu": id }, game.i18n.localize(menu.label))),
    ),
    settings.map((setting) => row(setting, control(setting))),
  );
  /** @param {Event} _event @param {Data} dialog */
  const render = (_event, dialog) => {
    for (const [id, { type: Menu }] of menus)
      dialog.element
        .querySelector(`[data-menu="${id}"]`)
        .addEventListener("click", () => new Menu().render(true));
  };
  const values = await DialogV2.input({
    window: { title: "settings.title" },
    classes: ["settings"],
    content,
    render,
    ok: { label: "settings.save" },
  });
  for (const { id, namespace, key } of values ? settings : []) {
    if (values[id] !== game.settings.get(namespace, key)) await game.settings.set(namespace, key, values[id]);
  }
}
