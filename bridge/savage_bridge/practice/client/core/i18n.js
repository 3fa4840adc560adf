import { isPlain } from "../../common/data.js";
import { interpolate } from "../../common/text.js";

/** @type {Map<string, string>} Empty during `init`. */
const translations = new Map();

/** Later entries win. @param {Data} entries nested, dotted or both */
export function addTranslations(entries, prefix = "") {
  for (const [key, value] of Object.entries(entries)) {
    if (isPlain(value)) addTranslations(value, `${prefix}${key}.`);
    else translations.set(prefix + key, value);
  }
}

export const i18n = {
  lang: "en",
  /** @param {string} key */
  has: (key) => translations.has(key),
  /** @param {string} key */
  localize: (key) => translations.get(key) ?? key,
  /** @param {string} key @param {Data} values */
  format: (key, values = {}) => interpolate(translations.get(key) ?? key, values),
};
