// Spares a redraw the parts that are many and never change.

/**
 * Return a function that gives the same description for the same arguments, which a redraw then passes over.
 * @template {(...values: any[]) => unknown} F
 * @param {F} describe
 * @returns {F}
 */
export function remembered(describe) {
  const known = new Map();
  /** @param {unknown[]} values */
  const recall = (...values) => {
    const key = JSON.stringify(values);
    if (!known.has(key)) known.set(key, describe(...values));
    return known.get(key);
  };
  return /** @type {F} */ (recall);
}
