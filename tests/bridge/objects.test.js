// An application's own objects: dates, opaque handles and exposed ones.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep, run } from "steep-lang";
import { heapUsed, inOtherRealm } from "./platform.js";
import {
  collectGarbage,
  delay,
  failure,
  LANGUAGES,
  memorySize,
  ownModule,
  rejection,
  SAY,
} from "./support.js";

class Being {
  #secret = 1;
  _private = 2;
  name = "Ada";
  get title() {
    return `${this.name} the ${this.#secret}st`;
  }
  greet(word) {
    return `${word}, ${this.name}`;
  }
}

class Player extends Being {
  x = 1;
  y = 2;
  position = { x: 0, trail: [[1], [2]] };
  items = ["rope"];
  pet = new (class Dog {})();
  onHit = null;
  async load(id) {
    return delay(1, `${this.name} ${id}`);
  }
}

for (const language of LANGUAGES) {
  const { declare, append, length, print } = SAY[language];
  const open = (globals, expose, more) => createSteep({ language, globals, expose, ...more });
  const withPlayer = async (rule, more) => {
    const player = new Player();
    return [await open({ player }, [{ type: Being, ...rule }], more), player];
  };

  describe(`advice about objects in ${language}`, () => {
    it("names the entry of `expose` that would work", async () => {
      const globals = { M: Math, heir: Object.create({ a: 1 }), player: new Player() };
      const closed = await open(globals);
      const hint = (source) => failure("convert", () => closed.eval(source)).hint;
      assert.match(hint("M.max(1, 2)"), /`{ object }`/);
      assert.match(hint("heir.a"), /`{ object }`/);
      assert.match(hint("player.x"), /`{ type: Player }`/);
      assert.equal(closed.get("M"), Math);
      const expose = [{ object: Math }, { object: globals.heir }, { type: Player }];
      assert.deepEqual(
        (await open(globals, expose)).eval("[M.max(1, 2), heir.a, player.x]"),
        [2, 1, 1],
      );
      assert.match((await rejection("usage", open({}, [Player]))).message, /{ type: Class }/);
    });

    it("says why a member that `write` lists is not writable", async () => {
      const [steep] = await withPlayer({ only: ["x"], write: ["y"] });
      assert.match(failure("runtime", () => steep.eval("player.y = 1")).hint, /hidden/);
      assert.match(failure("runtime", () => steep.eval("player.x = 1")).hint, /^scripts can/);
    });

    it("says what to do with a promise that is only a value", async () => {
      const steep = await open({ later: Promise.resolve({ a: 1 }), wait: (promise) => promise });
      assert.match(failure("convert", () => steep.eval("later.a")).hint, /host function/);
      assert.match((await rejection("convert", steep.evalAsync("later"))).message, /^a promise/);
      assert.equal(await steep.evalAsync("wait(later).a"), 1);
    });
  });

  describe(`dates in ${language}`, () => {
    it("cross both ways, print and compare", async () => {
      const [early, late] = [new Date(-1), new Date("2024-03-09T14:05:00Z")];
      const globals = { early, late, again: inOtherRealm(`new Date(${+late})`) };
      const source = `${print}(late)\n;[early, early < late, late <= early, late == again, late != early]`;
      const { value, stdout } = await run(source, { language, globals });
      assert.deepEqual(value, [early, true, false, true, true]);
      assert.equal(stdout, "2024-03-09T14:05:00Z\n");
    });

    it("give their time, and are made by scripts that can", async () => {
      const steep = await open({ when: new Date(1500) });
      if (language === "tea")
        assert.deepEqual(steep.eval("[when.time, tostring(when), typeof(when)]"), [
          1.5,
          "1970-01-01T00:00:01.500Z",
          "date",
        ]);
      else {
        steep.eval('import "ghost:date"');
        assert.deepEqual(steep.eval("date.addDays(when, 1)"), new Date(86_401_500));
        failure("convert", () => steep.eval("date.addYears(when, 300000)"));
      }
    });
  });

  describe(`handles in ${language}`, () => {
    it("are stored, compared and passed on, and come back as they were", async () => {
      const [one, other] = [new Player(), new URL("https://example.com")];
      const steep = await open({ rows: [{ one, other }], give: () => one });
      const [same, differs, back] = steep.eval(
        "[rows[0].one == give(), rows[0].one == rows[0].other, give()]",
      );
      assert.deepEqual([same, differs], [true, false]);
      assert.equal(back, one);
    });

    it("refuse every use of a member, and say what to do", async () => {
      const steep = await open({ player: new Player() });
      for (const source of ["player.x", "player.greet(1)", "player.x = 1", "player.absent"]) {
        const { hint, line } = failure("convert", () => steep.eval(`\n${source}`));
        assert.match(hint, /Player.*expose/);
        assert.equal(line, 2);
      }
    });

    it("leave memory flat when both sides drop them", async () => {
      class Token {
        load = new Array(100).fill(0);
      }
      const steep = await open({ make: () => new Token() }, [], { wasm: ownModule() });
      steep.eval(
        `function churn() { for ${language === "tea" ? "i in 0..50000" : "(i in 1..50000)"} { make() } }`,
      );
      const measure = async () => {
        steep.call("churn");
        await collectGarbage();
        return [memorySize(steep), heapUsed()];
      };
      const [[wasmBefore, heapBefore], , [wasm, heap]] = [
        await measure(),
        await measure(),
        await measure(),
      ];
      assert.ok(wasm <= wasmBefore + (1 << 20), `${wasmBefore} bytes became ${wasm}`);
      assert.ok(heap < heapBefore + (24 << 20), `${heapBefore} bytes became ${heap}`);
    });

    it("give a plain object's function that object as `this`, but not a global one", async () => {
      const db = {
        rows: [7],
        find(i) {
          return this.rows[i];
        },
      };
      const steep = await open({
        api: { db, other: { rows: [8], find: db.find } },
        who() {
          return this;
        },
      });
      assert.deepEqual(steep.eval("[api.db.find(0), api.other.find(0)]"), [7, 8]);
      assert.equal(steep.eval("api.db.find"), db.find);
      assert.equal(steep.eval("who()"), null);
    });

    it("take buffers as bytes", async () => {
      const { buffer } = new Uint8Array([1, 2, 255]);
      const values = [buffer, new DataView(buffer, 1), inOtherRealm("new ArrayBuffer(1)")];
      assert.deepEqual((await open({ values })).eval("values"), [[1, 2, 255], [2, 255], [0]]);
    });
  });

  describe(`exposed objects in ${language}`, () => {
    it("have live fields, getters and methods, their ancestors' too", async () => {
      const [steep, player] = await withPlayer();
      player.name = "Bo";
      steep.eval(`${declare}greet = player.greet`);
      assert.deepEqual(steep.eval('[player.x, player.title, player.greet("hi"), greet("yo")]'), [
        1,
        "Bo the 1st",
        "hi, Bo",
        "yo, Bo",
      ]);
      assert.equal(steep.eval("player"), player);
      assert.equal(await steep.evalAsync("player.load(3)"), "Bo 3");
      failure("usage", () => steep.eval("player.load(3)"));
      assert.match(failure("convert", () => steep.eval("player.pet.name")).hint, /Dog/);
    });

    it("treat a hidden member as the language treats a missing one", async () => {
      const [steep] = await withPlayer();
      steep.eval(
        language === "tea"
          ? "class Player { new() {} }\nvar own = Player.new()"
          : "class Player {}\nown = new Player()",
      );
      const outcome = (source) => {
        try {
          return steep.eval(source);
        } catch ({ kind, message }) {
          return [kind, message];
        }
      };
      for (const name of [
        "absent",
        "_private",
        "__proto__",
        "prototype",
        "hasOwnProperty",
        "valueOf",
      ]) {
        for (const use of [name, `${name}()`])
          assert.deepEqual(outcome(`player.${use}`), outcome(`own.${use}`));
      }
      assert.deepEqual(
        outcome("player.constructor"),
        JSON.parse(JSON.stringify(outcome("player.absent")).replace("absent", "constructor")),
      );
    });

    it("are written only where `write` says so", async () => {
      const [steep, player] = await withPlayer({ write: ["x", "title"] });
      steep.eval("player.x += 5");
      for (const name of ["y", "fresh", "_private", "__proto__"]) {
        assert.match(failure("runtime", () => steep.eval(`player.${name} = 9`)).hint, /write/);
      }
      failure("host", () => steep.eval("player.title = 9"));
      Object.freeze(player);
      failure("host", () => steep.eval("player.x = 9"));
      assert.deepEqual([player.x, player.y, player.fresh], [6, 2, undefined]);
    });

    it("keep their methods under `write: true`, and call a script's function in a field", async () => {
      const [steep, player] = await withPlayer({ write: true }, {});
      for (const name of ["greet", "toString", "then", "constructor"])
        failure("runtime", () => steep.eval(`player.${name} = 1`));
      steep.eval("player.onHit = function (xs) { return player.load(xs[0]) }");
      assert.equal(await steep.evalAsync("player.onHit([4])"), "Ada 4");
      assert.equal(typeof player.onHit, "function");
      failure("runtime", () => steep.eval("player.x()"));
    });

    it("are narrowed by `only`, and follow their nearest rule", async () => {
      const [special, settings] = [new Player(), { volume: 3 }];
      const expose = [
        { type: Being },
        { type: Player, only: ["x", "_private", "constructor"], write: true },
        { object: special, only: ["y"] },
        { object: settings, write: true },
      ];
      const steep = await open(
        { being: new Being(), player: new Player(), special, nested: [settings] },
        expose,
      );
      assert.deepEqual(
        steep.eval("nested[0].volume = 4\n;[being.name, player._private, special.y]"),
        ["Ada", 2, 2],
      );
      assert.equal(settings.volume, 4);
      for (const source of [
        "player.greet(1)",
        "player.y = 1",
        "special.greet(1)",
        "player.constructor()",
      ])
        failure("runtime", () => steep.eval(source));
      steep.reset();
      assert.equal(steep.eval("nested[0].volume"), 4);
    });

    it("never lose a write to a member's copy", async () => {
      const [steep, player] = await withPlayer({ write: true });
      const churn = `function churn() { for ${language === "tea" ? "i in 0..99999" : "(i in 1..99999)"} { [[i]] } }`;
      steep.eval(`${churn}\n${declare}kept = player.items`);
      const writes = [
        "player.position.x = 5",
        `player.items.${append}("sword")`,
        "player.position.trail[1][0] = 0\nplayer.x = 9",
        `function f(xs) { player.x\nxs[0] = 1 }\nf(player.items)\nchurn()`,
        "kept[0] = 1",
      ];
      for (const source of writes) {
        assert.match(
          failure("convert", () => steep.eval(source)).message,
          /copy of `(items|position)`/,
        );
        assert.equal(steep.eval(`player.items.${length}`), 1);
      }
      assert.deepEqual([player.x, player.position.x, player.items], [1, 0, ["rope"]]);
      assert.equal(failure("convert", () => steep.eval("\nplayer.position.x = 5\n1")).line, 2);
      steep.eval('player.items = [...player.items, "sword"]');
      assert.deepEqual(player.items, ["rope", "sword"]);
    });

    it("run a getter only when it is read, and let it use the instance", async () => {
      let reads = 0;
      const lazy = {
        get deep() {
          reads++;
          steep.call("dive", [900]);
          return steep.get("dive");
        },
      };
      const steep = await open({ lazy }, [{ object: lazy }]);
      steep.eval("function dive(n) { if (n == 0) { return 0 } return dive(n - 1) + 1 }\nlazy");
      assert.equal(reads, 0);
      assert.deepEqual([steep.eval("lazy.deep(3)"), reads], [3, 1]);
    });

    it("meet the time limit in slow getters", async () => {
      const slow = {
        get value() {
          const end = performance.now() + 5;
          while (performance.now() < end);
          return 1;
        },
      };
      const options = {
        language,
        globals: { slow },
        expose: [{ object: slow }],
        limits: { timeMs: 20 },
      };
      await rejection("timeout", run("while (true) { slow.value }", options));
    });

    it("work the same in hot code", async () => {
      const [steep, player] = await withPlayer({ write: ["x"] });
      const loop = language === "tea" ? "i in 0..200000" : "(i = 0; i < 200000; i++)";
      steep.eval(
        `for ${loop} { player.x += player.y\nif (i % 50 == 0) { player.x += player.position.x + player.greet("").${length} } }`,
      );
      assert.equal(player.x, 1 + 400_000 + 4000 * 5);
    });
  });
}

describe("`expose`", () => {
  it("refuses what would open everything, or is misspelt", async () => {
    const entries = [
      {},
      { type: Object },
      { type: Function },
      { type: () => {} },
      { object: globalThis },
      { object: Player },
      { type: Player, onyl: [] },
      { type: Player, only: "x" },
      { type: Player, write: "x" },
      Player,
    ];
    for (const entry of entries)
      await rejection("usage", createSteep({ language: "tea", expose: [entry] }));
  });
});
