// As much of node:test as the bridge's tests use, for a page.

const newSuite = (name) => ({ name, before: [], after: [], members: [] });
const root = newSuite("");
let current = root;

export const before = (hook) => current.before.push(hook);
export const after = (hook) => current.after.push(hook);
export const describe = (name, define) => current.members.push({ ...newSuite(name), define });

export function it(name, ...rest) {
  if (!rest.at(-2)?.skip) current.members.push({ name, body: rest.at(-1) });
}

/** Gives the full name of each test, with its `error` as text if it failed. */
export async function runTests(suite = root, above = "") {
  current = suite;
  await suite.define?.();
  const results = [];
  for (const hook of suite.before) await hook();
  for (const member of suite.members) {
    const name = `${above}${member.name}`;
    try {
      if (member.body) {
        await member.body({ mock });
        results.push({ name });
      } else results.push(...(await runTests(member, `${name} > `)));
    } catch (error) {
      results.push({ name, error: `${error}\n${error?.stack?.slice(0, 600)}` });
    } finally {
      for (const restore of restorers.splice(0)) restore();
    }
  }
  for (const hook of suite.after) await hook();
  return results;
}

const restorers = [];
const mock = {
  method(object, name, replacement) {
    const original = object[name];
    restorers.unshift(() => Object.assign(object, { [name]: original }));
    const calls = [];
    object[name] = (...args) => {
      calls.push({ arguments: args });
      return replacement(...args);
    };
    return { mock: { calls } };
  },
};
