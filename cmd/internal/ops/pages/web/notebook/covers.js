/** @type {Map<string, RegExp>} */
const compiled = new Map();

/**
 * Reports whether a folder or glob, as a note stores it, covers a path. Both are in lower case.
 * The paths of a search are typed, so this cannot be worked out when the page is made; a test holds it to kb lookup.
 * @param {string} pattern
 * @param {string} path
 */
export function covers(pattern, path) {
  const name = pattern.replace(/^\/|\/$/g, "");
  if (name === "." || (path + "/").startsWith(name + "/")) return true;
  if (!compiled.has(pattern)) compiled.set(pattern, compile(pattern.includes("/") || !/[*?[{]/.test(name) ? name : `**/${name}`));
  return Boolean(compiled.get(pattern)?.test(path));
}

/** @param {string} glob */
function compile(glob) {
  /** @type {Record<string, string>} */
  const wildcards = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]", "{": "(?:", "}": ")" };
  const literal = (/** @type {string} */ text) => text.replace(/[^\w/]/g, "\\$&");
  let depth = 0;
  const source = glob.replace(/(?<=^|\/)\*\*(?:\/|$)|\[[^\]/]+\]|\\?./gs, (part) => {
    depth += Number(part === "{") - Number(part === "}");
    if (part === "," && depth > 0) return "|";
    // Brackets are a choice of letters, or the name of a route's folder.
    if (part.length > 2 && part[0] === "[") return `(?:${part.replace(/^\[!/, "[^")}|${literal(part)})`;
    return wildcards[part] ?? literal(part.slice(-1));
  });
  try {
    return new RegExp(`^${source}(?:/|$)`);
  } catch {
    return /$./; // a broken glob is only a name
  }
}
