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

/**
 * Gives the words of a search in lower case, without what a terminal or an editor puts around a name:
 * ./ before a path, a line number after it, and () after a function.
 * @param {string} query
 */
export function wordsOf(query) {
  const bare = (/** @type {string} */ word) => word.replace(/^(\.\.?[/\\])+/, "").replace(/(?<=\.\w+)(:\d+|#l\d+)[-:l\d]*$|(?<=\w)\(\)$/, "");
  return query.toLowerCase().split(/\s+/).map(bare).filter(Boolean);
}

/**
 * Names each path by its last part, and by as much of its folder as tells it from the others.
 * @param {string[]} paths
 */
export function distinctNames(paths) {
  /** @type {Map<string, string>} */
  const names = new Map();
  let alike = paths.map((path) => path.split("/"));
  for (let length = 1; alike.length > 0; length++) {
    const groups = [...grouped(alike, (parts) => parts.slice(-length).join("/"))];
    for (const [end, [parts, other]] of groups) if (!other || parts.length < length) names.set(parts.join("/"), end);
    alike = groups.flatMap(([, members]) => (members.length > 1 && members[0].length >= length ? members : []));
  }
  // Of a long end, the first folder makes the difference.
  const short = (/** @type {string} */ name) => name.replace(/\/.*\/.*\//, "/…/");
  const bearers = grouped([...names.values()], short);
  for (const [path, name] of names) if (bearers.get(short(name))?.length === 1) names.set(path, short(name));
  return names;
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
