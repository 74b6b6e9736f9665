// Work whose cost lies outside the run loop: output, the compiler, the collector and making instances.
import { onPlatforms } from "../harness/programs.js";
import { CLOCK } from "../methods/program.js";

export const onDemand = true;

// Lua 5.4's `print` flushes every line, which is most of its time here.
const printing = {
  name: "print 1,000,000 lines",
  sources: {
    tea: "for i in 0..1000000 { print(i) }",
    gs: "for (i in 0..999999) { console.log(i) }",
    lua: "for i = 0, 999999 do print(i) end",
    js: "for (let i = 0; i < 1000000; i++) console.log(i);",
  },
};

const repeated = (write) => Array.from({ length: 20000 }, (_, i) => write(i)).join("\n");
const braced = (i) =>
  `function f${i}(a, b) { if (a < b) { return a * ${i} + b } return [a, "${i}"] }`;

const compiling = {
  name: "compile 20,000 functions",
  sources: {
    tea: `${repeated(braced)}\nprint(f777(1, 2))`,
    gs: `${repeated(braced)}\nconsole.log(f777(1, 2))`,
    lua: `${repeated((i) => `function f${i}(a, b) if a < b then return a * ${i} + b end return { a, "${i}" } end`)}\nprint(f777(1, 2))`,
    js: `${repeated(braced)}\nconsole.log(f777(1, 2))`,
  },
};

/** Replaces the records of a large live heap in batches, and reports the slowest batch. `fill` puts them in `live`, and `key` says where record `at` is. */
const pausing = (name, fill, key) => ({
  name,
  sources: {
    tea: `${CLOCK.tea}
      ${fill.tea}
      var longest = 0
      for batch in 0..5000 {
          const start = now()
          for i in 0..1000 { live[${key("batch % 1000 * 1000 + i")}] = {id: batch, tags: [i]} }
          const spent = now() - start
          if spent > longest { longest = spent }
      }
      print(live[0].id)
      print("elapsed", longest)`,
    gs: `${CLOCK.gs}
      ${fill.gs}
      longest = 0
      for (batch in 0..4999) {
        start = now()
        for (i in 0..999) { live[${key("batch % 1000 * 1000 + i")}] = {id: batch, tags: [i]} }
        spent = now() - start
        if (spent > longest) { longest = spent }
      }
      console.log(live[0].id)
      console.log("elapsed", longest)`,
    lua: `${CLOCK.lua}
      local live, longest = {}, 0
      for i = 0, 999999 do live[${key("i")}] = { id = i, tags = { i } } end
      for batch = 0, 4999 do
        local start = now()
        for i = 0, 999 do live[${key("batch % 1000 * 1000 + i")}] = { id = batch, tags = { i } } end
        longest = math.max(longest, now() - start)
      end
      print(live[0].id)
      print("elapsed", longest)`,
    js: `${CLOCK.js}
      ${fill.js}
      let longest = 0;
      for (let batch = 0; batch < 5000; batch++) {
        const start = now();
        for (let i = 0; i < 1000; i++) live[${key("(batch % 1000) * 1000 + i")}] = { id: batch, tags: [i] };
        longest = Math.max(longest, now() - start);
      }
      console.log(live[0].id);
      console.log("elapsed", longest);`,
  },
});

const listPauses = pausing(
  "longest pause, 1,000,000 live records",
  {
    tea: "const live = [...0..1000000].map((i) => ({id: i, tags: [i]}))",
    gs: "live = (0..999999).map(function (i) { return {id: i, tags: [i]} })",
    js: "const live = Array.from({ length: 1000000 }, (_, i) => ({ id: i, tags: [i] }));",
  },
  (at) => at,
);

const mapPauses = pausing(
  "longest pause, a map of 1,000,000 records",
  {
    tea: "const live = {}; for i in 0..1000000 { live[i * 97] = {id: i, tags: [i]} }",
    gs: "live = {}; for (i in 0..999999) { live[i * 97] = {id: i, tags: [i]} }",
    js: "const live = {}; for (let i = 0; i < 1000000; i++) live[i * 97] = { id: i, tags: [i] };",
  },
  (at) => `(${at}) * 97`,
);

/** The same instances from a Ghost class, whichever way its fields are set. */
const constructing = (name, body) => ({
  name,
  sources: {
    gs: `class Order { ${body} }
      total = 0
      for (i = 0; i < 5000000; i++) { order = new Order(i); total += order.id + order.fee }
      console.log(total)`,
    lua: `local Order = {}
      local function new(id) return setmetatable({ paid = 0, fee = 5, id = id }, Order) end
      local total = 0
      for i = 0, 4999999 do local order = new(i); total = total + order.id + order.fee end
      print(string.format("%d", total))`,
    js: `class Order { paid = 0; fee = 5; constructor(id) { this.id = id; } }
      let total = 0;
      for (let i = 0; i < 5000000; i++) { const order = new Order(i); total += order.id + order.fee; }
      console.log(total);`,
  },
});

const PROGRAMS = [
  printing,
  compiling,
  listPauses,
  mapPauses,
  constructing(
    "new, with a constructor alone",
    "constructor(id) { this.paid = 0; this.fee = 5; this.id = id }",
  ),
  constructing(
    "new, with field initializers too",
    "paid = 0; fee = 5; constructor(id) { this.id = id }",
  ),
];

export default (options) => onPlatforms("At scale", PROGRAMS, options);
