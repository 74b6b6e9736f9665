// Work whose cost lies outside the run loop: output, the compiler and the collector.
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

// Replaces the records of a large live heap in batches, and reports the slowest batch.
const pausing = {
  name: "longest pause, 1,000,000 live records",
  sources: {
    tea: `${CLOCK.tea}
      const live = [...0..1000000].map((i) => ({id: i, tags: [i]}))
      var longest = 0
      for batch in 0..5000 {
          const start = now()
          for i in 0..1000 { live[batch % 1000 * 1000 + i] = {id: batch, tags: [i]} }
          const spent = now() - start
          if spent > longest { longest = spent }
      }
      print(live[0].id)
      print("elapsed", longest)`,
    gs: `${CLOCK.gs}
      live = (0..999999).map(function (i) { return {id: i, tags: [i]} })
      longest = 0
      for (batch in 0..4999) {
        start = now()
        for (i in 0..999) { live[batch % 1000 * 1000 + i] = {id: batch, tags: [i]} }
        spent = now() - start
        if (spent > longest) { longest = spent }
      }
      console.log(live[0].id)
      console.log("elapsed", longest)`,
    lua: `${CLOCK.lua}
      local live, longest = {}, 0
      for i = 1, 1000000 do live[i] = { id = i, tags = { i } } end
      for batch = 0, 4999 do
        local start = now()
        for i = 1, 1000 do live[batch % 1000 * 1000 + i] = { id = batch, tags = { i } } end
        longest = math.max(longest, now() - start)
      end
      print(live[1].id)
      print("elapsed", longest)`,
    js: `${CLOCK.js}
      const live = Array.from({ length: 1000000 }, (_, i) => ({ id: i, tags: [i] }));
      let longest = 0;
      for (let batch = 0; batch < 5000; batch++) {
        const start = now();
        for (let i = 0; i < 1000; i++) live[(batch % 1000) * 1000 + i] = { id: batch, tags: [i] };
        longest = Math.max(longest, now() - start);
      }
      console.log(live[0].id);
      console.log("elapsed", longest);`,
  },
};

export default (options) => onPlatforms("At scale", [printing, compiling, pausing], options);
