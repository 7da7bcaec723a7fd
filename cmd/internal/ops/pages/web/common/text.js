/** @param {number} n */
export function number(n) {
  return String(n).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * Gives "1 file" or "2 files".
 * @param {number} n
 * @param {string} noun
 */
export function counted(n, noun) {
  return `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/** @param {string} query */
export function wordsOf(query) {
  return query.toLowerCase().split(/\s+/).filter(Boolean);
}

/**
 * Leaves out the middle of a long folder, since its ends say the most.
 * @param {string} folder
 * @param {number} most characters
 */
export function shortFolder(folder, most = 40) {
  const [first, ...rest] = folder.replace(/\/$/, "").split("/");
  let short = [first, ...rest].join("/");
  while (short.length > most && rest.length > 1) {
    rest.shift();
    short = [first, "…", ...rest].join("/");
  }
  return short;
}

/**
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 */
export function grouped(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
