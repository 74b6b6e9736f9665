// One call of each list, string and map method, at three sizes.
import { onPlatforms } from "../harness/programs.js";
import { LIST_OPERATIONS, NUMBER_OPERATIONS, RECORD_SORTS, SORTS } from "../methods/lists.js";
import { MAP_OPERATIONS } from "../methods/maps.js";
import { listOf, mapOf, TEXT, timedProgram } from "../methods/program.js";
import { STRING_OPERATIONS } from "../methods/strings.js";

export const onDemand = true;

const SIZES = [10, 1000, 1000000];

const inputs = (make, ...kinds) => kinds.map((kind) => [kind, make(kind)]);

const GROUPS = [
  ["List methods", LIST_OPERATIONS, inputs(listOf, "numbers", "strings", "records")],
  ["Sorting", SORTS, inputs(listOf, "numbers", "sorted", "reversed", "few values", "strings")],
  ["Sorting records", RECORD_SORTS, inputs(listOf, "records")],
  ["Numbers and text", NUMBER_OPERATIONS, inputs(listOf, "numbers", "fractions")],
  ["String methods", STRING_OPERATIONS, [["text", TEXT]]],
  ["Map methods", MAP_OPERATIONS, inputs(mapOf, "numbers", "strings")],
];

export default async function* (options) {
  for (const [title, operations, kinds] of GROUPS) {
    const programs = Object.entries(operations).flatMap(([name, bodies]) =>
      kinds.flatMap(([kind, setUp]) =>
        SIZES.map((size) => timedProgram(`${name}, ${kind}, ${size}`, size, setUp, bodies)),
      ),
    );
    yield* onPlatforms(title, programs, options, { unit: "µs", rounds: 1 });
  }
}
