// As much of node:assert/strict as the bridge's tests use, for a page.

function fail(message) {
  throw new Error(String(message));
}

function ok(value, message = "not true") {
  if (!value) fail(message);
}

/** `pairs` are those being compared already, so that cycles end. */
function areAlike(left, right, pairs = new Map()) {
  if (Object.is(left, right)) return true;
  if (!left || !right || typeof left !== "object" || typeof right !== "object") return false;
  if (Object.getPrototypeOf(left) !== Object.getPrototypeOf(right)) return false;
  if (pairs.get(left) === right) return true;
  pairs.set(left, right);
  if (left instanceof Map || left instanceof Set) return areAlike([...left], [...right], pairs);
  if (left instanceof Date) return +left === +right;
  const keys = Object.keys(left);
  return (
    keys.length === Object.keys(right).length &&
    keys.every((key) => Object.hasOwn(right, key) && areAlike(left[key], right[key], pairs))
  );
}

const fits = (value, wanted) => (wanted instanceof RegExp ? wanted.test(value) : value === wanted);

const comparing = (compare) => (actual, expected, message) => {
  if (!compare(actual, expected)) fail(`${message ?? ""} got ${actual}, expected ${expected}`);
};

const checkError = (error, fields) =>
  ok(
    fields instanceof RegExp
      ? fields.test(error)
      : Object.keys(fields).every((key) => fits(error[key], fields[key])),
    error,
  );

export default {
  fail,
  ok,
  equal: comparing(Object.is),
  deepEqual: comparing(areAlike),
  match: comparing((text, pattern) => pattern.test(text)),
  rejects: (promise, fields) =>
    promise.then(
      () => fail("no rejection"),
      (error) => checkError(error, fields),
    ),
  throws(action, fields) {
    try {
      action();
    } catch (error) {
      return checkError(error, fields);
    }
    fail("nothing was thrown");
  },
};
