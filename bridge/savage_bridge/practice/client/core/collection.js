/** Foundry's Collection: a Map that iterates over its values, not its entries. */
export class Collection extends /** @type {Data} */ (Map) {
  [Symbol.iterator]() {
    return this.values();
  }

  /** @returns {Data[]} */
  get contents() {
    return [...this.values()];
  }

  /** @param {string} id */
  get(id, { strict = false } = {}) {
    if (strict && !this.has(id)) throw new Error(`The key ${id} does not exist in the Collection`);
    return super.get(id);
  }

  /** @param {string} name */
  getName(name) {
    return this.contents.find((entry) => entry.name === name);
  }

  toJSON() {
    return this.contents;
  }
}

for (const method of ["every", "filter", "find", "forEach", "map", "reduce", "some"]) {
  /** @this {Data} @param {Data[]} args */
  Collection.prototype[method] = function (...args) {
    return this.contents[method](...args);
  };
}
