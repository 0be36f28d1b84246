const typeOf = (value) => (Array.isArray(value) ? 'array' : typeof value);
const lastWordOf = (route) => /(\w+)\W*$/.exec(route)[1];
const singularOf = (word) => word.replace(/ies$/, 'y').replace(/(ch)es$|s$/, '$1');

/** What the server's answers have shown: real ids, and real values for each name of a field. */
export function createMemory() {
  const values = new Map();
  const resources = new Map();
  const objectsByKeys = new Map();

  function note(name, value) {
    if (!values.has(name)) values.set(name, new Set());
    values.get(name).add(value);
  }

  function learnFrom(node, name) {
    if (node === null || typeof node !== 'object') return;
    if (Array.isArray(node)) return node.forEach((item) => learnFrom(item, name));
    const keys = Object.keys(node).join();
    if (!objectsByKeys.has(keys)) objectsByKeys.set(keys, []);
    objectsByKeys.get(keys).push(node);
    if (typeof node.id === 'string') {
      note(`${singularOf(name)}_id`, node.id);
      if (node.row_version || node.state) resources.set(node.id, { ...resources.get(node.id), ...node });
    }
    for (const [key, value] of Object.entries(node)) {
      if (value !== null) note(key, value);
      learnFrom(value, key === 'items' ? name : key);
    }
  }

  const known = (name) => [...(values.get(name) ?? [])];

  return {
    learn: (route, body) => learnFrom(body, lastWordOf(route.replace(/\/{\w+}$/, ''))),
    /** A value of the same JSON type as `like`. */
    recall(name, pick, like) {
      const fitting = [...known(name), ...known(`${name}_id`)].filter(
        (value) => typeOf(value) === typeOf(like),
      );
      return fitting[pick % fitting.length];
    },
    /** An object that has all these keys, whose values belong together. */
    recallWith(keys, pick) {
      const fitting = [...objectsByKeys.values()]
        .filter(([first]) => keys.every((key) => key in first))
        .flat();
      return fitting[pick % fitting.length];
    },
    /** The ids that could follow a path such as `/studio/runs`: those of runs or, if none is known, any. */
    idsUnder(path) {
      const fitting = known(`${singularOf(lastWordOf(path))}_id`);
      return fitting.length > 0 ? fitting : known('id');
    },
    lastSeen: (id) => resources.get(id) ?? {},
  };
}
