// Printing and parsing numbers, against JavaScript's and against exact arithmetic.
import { test } from "node:test";
import fc from "fast-check";
import { checkGhost, checkTea, samples } from "./steep.js";

const view = new DataView(new ArrayBuffer(8));

function bitsOf(number) {
  view.setFloat64(0, number);
  return view.getBigUint64(0);
}

function fromBits(bits) {
  view.setBigUint64(0, bits);
  return view.getFloat64(0);
}

const PLACES = 1100;

/** A positive double times 10^PLACES, exactly. */
function exact(number) {
  const [exponent, fraction] = [bitsOf(number) >> 52n, bitsOf(number) % 2n ** 52n];
  const units = exponent ? (fraction + 2n ** 52n) << (exponent - 1n) : fraction;
  return (units * 10n ** BigInt(PLACES)) >> 1074n;
}

/** Drops decimal digits, with ties to even. */
function rounded(whole, dropped) {
  const unit = 10n ** BigInt(dropped);
  const [kept, twiceRest] = [whole / unit, (whole % unit) * 2n];
  return kept + (twiceRest > unit || (twiceRest === unit && kept % 2n) ? 1n : 0n);
}

function fixed(number, places) {
  const digits = String(rounded(exact(number), PLACES - places)).padStart(places + 1, "0");
  return places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
}

function scientific(number, places) {
  const dropped = String(exact(number)).length - places - 1;
  const digits = String(rounded(exact(number), dropped));
  const exponent = digits.length + dropped - PLACES - 1;
  const mantissa = places ? `${digits[0]}.${digits.slice(1, places + 1)}` : digits[0];
  return `${mantissa}e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}

function general(number, digits) {
  const [mantissa, exponent] = scientific(number, digits - 1).split("e");
  const trim = (text) => (text.includes(".") ? text.replace(/\.?0*$/, "") : text);
  if (exponent < -4 || exponent >= digits) return `${trim(mantissa)}e${exponent}`;
  return trim(fixed(number, digits - 1 - exponent));
}

function shortest(number) {
  if (Number.isInteger(number) && number < 2 ** 63) return String(BigInt(number));
  const [mantissa, exponent] = number.toExponential().split("e");
  const [digits, point] = [mantissa.replace(".", ""), Number(exponent) + 1];
  if (point <= 0) return `0.${"0".repeat(-point)}${digits}`;
  if (point >= digits.length) return digits.padEnd(point, "0");
  return `${digits.slice(0, point)}.${digits.slice(point)}`;
}

const withNeighbours = (number) => [-1n, 0n, 1n].map((step) => fromBits(bitsOf(number) + step));
const numbers = [
  ...Array.from({ length: 2098 }, (_, index) => 2 ** (index - 1074)).flatMap(withNeighbours),
  ...Array.from({ length: 632 }, (_, index) => Number(`1e${index - 323}`)).flatMap(withNeighbours),
  ...samples(fc.noBias(fc.bigInt(1n, bitsOf(Number.MAX_VALUE))), 1000).map(fromBits),
  ...samples(fc.noBias(fc.bigInt(bitsOf(1e-12), bitsOf(1e20))), 3000).map(fromBits),
  ...samples(fc.integer({ min: 1, max: 1e6 }), 1000).flatMap((whole) => [whole / 100, whole / 64]),
  ...samples(fc.integer({ min: 1, max: 1e9 }), 500).flatMap((whole) => [
    whole,
    whole / 1e4,
    whole / 1e5,
  ]),
  ...[9999.9999, 99999999.9999, 99999999.5, 0.9999, 0.0001].flatMap(withNeighbours),
  ...[Number.MAX_VALUE, 99999999999999.5, 999999999999.995, 9.99999999999995e-5, 2.5, 0.5],
].filter((number) => number > 0);

test("Ghost prints the fewest digits that read back", () => {
  // JSON's digits are read as an exact whole number, and dividing gives back the double.
  checkGhost(
    numbers,
    "console.log(row / 1, -row / 1)",
    (row) => `${shortest(row)} -${row === 2 ** 63 ? BigInt(row) : shortest(row)}`,
  );
});

test("JSON numbers are written as JavaScript writes them, unless they are large and whole", () => {
  const rows = numbers.filter((number) => number < 2 ** 53 || number >= 2 ** 63);
  checkGhost(rows, "console.log(json.encode([row]))", (row) => JSON.stringify([row]));
});

test("Tea prints fourteen digits, or a whole number up to 2^53 that they would change", () => {
  const isChanged = (row) =>
    Number.isInteger(row) && row <= 2 ** 53 && Number(general(row, 14)) !== row;
  checkTea(numbers, "print(tonumber(row))", (row) =>
    isChanged(row) ? String(row) : general(row, 14),
  );
});

test("%f, %e and %g are exact at any precision", () => {
  const rows = numbers
    .filter((_, index) => index % 4 === 0)
    .map((number, index) => [number, index % 24]);
  checkGhost(
    [...rows, [0.1, 90], [5e-324, 20], [1e300, 400]],
    'p = row[1].toString(); x = row[0] / 1; console.log(("%." + p + "f %." + p + "e %." + p + "g").format(x, x, x))',
    ([number, places]) =>
      `${fixed(number, places)} ${scientific(number, places)} ${general(number, places || 1)}`,
  );
});

test("text at and around the midpoint of two doubles goes to the right one", () => {
  const rows = numbers
    .filter((number, index) => index % 16 === 0 && number < Number.MAX_VALUE)
    .map((number) => (exact(number) + exact(fromBits(bitsOf(number) + 1n))) / 2n)
    .flatMap((middle) =>
      [middle - 1n, middle, middle + 1n].map((digits) => `${digits}e-${PLACES}`),
    );
  checkGhost(rows, "console.log(row.toNumber())", (row) => shortest(Number(row)));
});

test("decimals of every length and size are read as JavaScript reads them", () => {
  const digits = fc.stringMatching(/^[0-9]{1,14}$/);
  const rows = samples(fc.tuple(digits, digits, fc.integer({ min: -345, max: 290 })), 5000).map(
    ([whole, fraction, exponent]) => `${whole}.${fraction}e${exponent}`,
  );
  checkGhost(rows, "console.log(row.toNumber())", (row) => shortest(Number(row)));
});
