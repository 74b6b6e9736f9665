// A script that goes wherever it can from exposed objects, in an order that a seed chooses.
// It has no imports, so that a page can run it too.

const TRAPS = [
  "constructor",
  "prototype",
  "__proto__",
  "__lookupGetter__",
  "__defineGetter__",
  "call",
  "apply",
  "bind",
  "caller",
  "valueOf",
  "toString",
  "_secret",
  "secret",
  "ownerDocument",
  "defaultView",
  "globalThis",
  "process",
];

const isObject = (value) => Object(value) === value;

function namesOf(value) {
  const names = new Set(TRAPS);
  for (let at = value; isObject(at); at = Object.getPrototypeOf(at)) {
    for (const name of Object.getOwnPropertyNames(at)) if (/^\w+$/.test(name)) names.add(name);
  }
  return [...names];
}

/** Why a script must not have got `value`, or nothing. Whatever is hidden holds the text "hidden". */
function faultOf(value) {
  if (value === "hidden") return "something hidden";
  if (value === globalThis || value?.globalThis === value) return isObject(value) && "globalThis";
  if (
    typeof value === "function" &&
    (value.constructor === value || /Function$|^eval$/.test(value.name))
  )
    return "Function";
  return isObject(value) && value.constructor?.prototype === value && "a prototype";
}

/** Gives the paths that it followed, and those that led where they should not. */
export async function walk(createSteep, { language, roots, expose, isOpaque, seed }) {
  let state = seed;
  const random = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % count;
  };
  const steep = await createSteep({ language, globals: roots, expose });
  const open = Object.keys(roots).map((path) => [path, roots[path], 0]);
  const [reached, faults, seen] = [[], [], new Set(Object.values(roots))];
  while (open.length > 0) {
    const [[path, holder, depth]] = open.splice(random(open.length), 1);
    const steps = namesOf(holder).map((name) => (/^\d/.test(name) ? `[${name}]` : `.${name}`));
    // Calls come last, so that what they change hides nothing from the reads.
    for (const step of [...steps, ...steps.map((read) => `${read}()`)]) {
      let value;
      try {
        value = steep.eval(path + step);
      } catch (error) {
        if (error.name !== "SteepError") throw error;
        continue;
      }
      // The language has members of its own, for text and for its own functions.
      if (value === null || (step.startsWith(".toString") && typeof value === "string")) continue;
      const isInside =
        isOpaque(holder) || (typeof holder === "function" && value === holder[step.slice(1)]);
      const fault = faultOf(value) || (isInside && "an inside");
      if (fault) faults.push(`${path}${step} gives ${fault}`);
      reached.push(path + step);
      if (
        !isObject(value) ||
        seen.has(value) ||
        value.dispose ||
        depth === 3 ||
        (step.endsWith(")") && depth > 0)
      )
        continue;
      seen.add(value);
      open.push([path + step, value, depth + 1]);
    }
  }
  steep.dispose();
  return { reached, faults };
}
