// Seeded programs aimed at the optimiser. Each round defines a function, makes it hot on tame
// arguments, and then gives it awkward ones, changes what it relies on, and stops it with limits.
//
// Its whole numbers cross every edge that a range may have. Its objects are new, so that they can be
// sunk, and are then aliased, nested, captured, changed in loops and let out on some paths only.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the scripts' templates.
import { randomSource } from "../lists/generator.js";
import { dialects } from "./dialects.js";

/** Forms are set apart by line breaks or by two spaces. */
const forms = (text) => text.trim().split(/\s*\n\s*| {2}/);
const EDGES = `0 1 2 3 7 31 32 255 65537 1103515245 2147483647 2147483648 4294967295 4294967296
  4294967297 94906267 2251799813685248 4503599627370497 9007199254740991 9007199254740992`.split(
  /\s+/,
);

// A capital letter stands for a value: a Number, a Point, a List of numbers, a Function of a number,
// a Holder of one of each, a Boolean, a Text, a small Index or a Konstant. <=N> is a variable,
// and <same> repeats the last. <S> is a statement, and <fn:N> a function of one number that gives N.
const SHARED = {
  N: forms(`(<N> + <N>)  (<N> - <N>)  (<N> * <N>)  (<N> + <K>)  (<N> - <K>)  (<N> * <K>)
    (<N> * <I>)  (<I> - <I>)  ((<I> - 2) * <I>)  (<N> % 7)  (<N> % 1024)  (<N> % 4294967296)
    (<N> % 2147483647)  (<N> % (<I> + 1))  (<N> % -3)  (<N> / 2)  (-<N>)  (<B> ? <N> : <N>)
    math.floor(<N> / 4)  math.abs(<N>)  math.min(<N>, <N>)  math.max(<N>, <K>, <I>)
    <P>.x  <P>.y  <=P>.x  <=P>.y  <L>[0]  <=L>[<I> % <same><length>]  <L><length>  <T><length>
    <F>(<N>)  <=F>(<N>)  apply(<F>, <N>)  sum(<P>)  poke(<P>, <N>)  total(<N>, <N>, <I>)
    optional(<N>)  down(<I>, <P>)  <V>.dot(<P>)  shapes[<I>].dot(<P>)  scale  check(<N>)
    (<=P>.x + poke(<P>, <N>) + <same>.x)  (<=N> + <F>(<I>) + <same>)  host(<N>)
    <L>.reduce(function (s, t) { return s - t * <I> })`),
  P: forms(`{x: <N>, y: <N>}  {y: <N>, x: <N>}  {x: <N>, y: <I>, z: <L>}  <V>  <V>  <H>.p
    (<B> ? <P> : <P>)  same(<P>)  [<P>, <P>][1]  [<P>, <P>][<I> % 2]  shapes[<I>]  kept.p`).map(
    (form) => `(${form})`,
  ),
  V: forms("<new V>(<N>, <N>)  <new W>(<N>, <I>)  <new V>(<N>, <I>).plus(<P>)  <new V>(<I>, 1)"),
  L: forms(`[<N>]  [<N>, <N>]  [<I>, <N>, <N>]  <H>.l  (<B> ? <L> : <L>)  <L>.map(<F>)  kept.l
    <L>.map(<fn:N>)  rest(<N>, <N>)  [<I>, ...[<N>].filter(<fn:B>)]  same(<L>)`),
  F: forms(`<fn:N>  <fn:N>  adder(<N>)  counter(<N>)  <H>.f  (<B> ? <F> : <F>)  same  kept.f
    compose(<F>, <F>)  actions[<I>]`),
  H: forms(
    "({p: <P>, l: <L>, f: <F>})  ({p: <=P>, l: <=L>, f: <=F>})  (<B> ? <H> : <H>)  same(<H>)",
  ),
  B: forms(`(<N> < <N>)  (<N> <= <K>)  (<N> == <N>)  (<N> != 0)  (<N> >= <N>)  (<I> == 1)
    (<I> < 2)  (<I> > 0)  (<B> and <B>)  (<B> or <B>)  (!<B>)  (<L> == <L>)  (<T> == <T>)
    (<T> < <T>)  (round == 9)  (round > 7)  (<P> != <nil>)  (<B> == <B>)`),
  T: forms(`"pu"  "erh"[<I> % 3]  ("p" + ["u", "é"][<I> % 2])  (<B> ? <T> : "")`),
  S: forms(`<=N> = <N>  <=N> += <N>  <=N> -= <I>  <=N> = <same> * <K> % 1000003  <=N> *= 3
    <=P> = <P>  <=L> = <L>  <=F> = <F>  <=H> = <H>  <=T> = <T>  <=P>.x = <N>  <=P>.y += <N>
    <=P>.extra = <N>  <=L>[0] = <N>  <=L>[<I> % <same><length>] += <N>
    <=H>.p = <P>  <=H>.p.x = <N>  <=H>.l = <L>  <=H>.l[0] = <N>  <=H>.f = <F>  <=H>.me = <same>
    if (<B>) { kept = <H> }  if (<B>) { kept.p = <P> }  if (<B>) { kept.f = <F> }  note(<N>)
    note(<N>)  if (<=L><length> < 5) { <same>.<append>(<N>) }
    if (<B>) <block>  if (<B>) <block> else <block>  <loop>  <loop>  <exit>  <exit>  tally += <I>
    if (round == 9) { <upset> }  table[<I>] = <N>  table[<T>] = <I>  note(table[<I>])`),
  upset: forms(`scale = <N>  same = function (x) { tally += 1; return x }  shapes[<I>] = <V>
    actions[<I>] = <F>  sum = function (p) { return p.y }  kept.p = {pad: 0, x: 1, y: 0.5}`),
};

const OWN = {
  tea: {
    N: forms(`(<N> & <K>)  (<N> | <N>)  (<N> ^ <N>)  (<N> << <I>)  (<N> << <N>)  (<N> >> <K>)  (~<N>)
      (<N> ** 2)  (<N> / <N>)  (<N> % <N>)  (<N> or <N>)  <L>[-1]  <L>[<I> / 2 - 1]  <=L>[-1 - <I> % <same>.len]
      <V>.size  <V>[<I>]  <V>(<N>)  (<=N> + (<same> = <N>))  (<L>.find(<fn:B>) or 0)  total(...<L>)
      (pcall(<F>, <N>)[0] ? 1 : 2)  (pcall(function () { <nested>; return check(<N>) })[0] ? 1 : 2)
      (<=P>.x += <I>)  table.get(<N>, 3)  total(...<V>.pair())  <new G>(<N>).anything`),
    V: forms("(<V> + <P>)  (<V> * <N>)  (<N> * <V>)  (-<V>)  <new G>(<N>).plain()"),
    P: ["<new G>(<N>)"],
    F: forms("<V>.times  shapes[<I>].times  math.abs"),
    B: forms(`(<V> < <V>)  (<N> in <L>)  (<P> is V)  (not <N>)  (<P> == <P>)  (<N> in <V>)
      (<F> == <F>)  (<I> in table)  (<V> >= <V>)`),
    T: forms('"${<I>}"  "${<V>}"[0:3]'),
    S: forms(`<=N>, <=N> = <N>, <N>  <=N>, <=N> = <V>.pair()  <=P>, <=P> = [<P>, <P>]  <V>.size = <N>
      <L>.foreach(<fn:N>)  switch <I> { case 0, 3 <block> case 1 <block> }  <=L>[-1] = <N>
      if <=L>.len > 1 { <same>.delete(<I> % 2) }  shapes[<I>][1] = <I>  do <block> while false
      for key, value in ({a: <N>, b: <N>}) { note(value) }  for letter in <T> { <=T> = letter }`),
    upset: forms(`function V:dot(p) { return p.x }  function W:times(k) { return k }  gc()
      class E { new() {} operator == (a, b) { return true } }  math.abs = (x) => x  <=N> = <V>`),
    subjects: forms("<V>  upto(<I>)  <I>..4  3..<I>..-1  0.5..<I>  4294967294..4294967297"),
    classes: `class V { new(x, y) { self.x = x; self.y = y }
        function plus(p) { return V.new(self.x + p.x, self.y + p.y) }
        function dot(p) { return self.x * p.x + self.y * p.y }
        function times(k) { return self.x * k } function pair() { return [self.x, self.y] }
        function call(k) { return self.y - k } function contains(k) { return self.x == k }
        function tostring() { return "V\${self.x}" }
        function iter() { var at = 0; return () => (at += 1) > 2 ? nil : self[at - 1] }
        size { return self.x + self.y } size=(k) { self.x = k }
        operator + (a, b) { return a.plus(b) } operator - (a, b) { return V.new(-a.x, -a.y) }
        operator * (a, b) { return a is V ? V.new(a.x * b, a.y) : V.new(b.x, a * b.y) }
        operator < (a, b) { return a.x < b.x } operator >= (a, b) { return a.y - b.y }
        operator [] (i) { return i ? self.y : self.x } operator []= (i, k) { self.y = k } }
      class W : V { new(x, y) { self.w = 2; super(x, y) } function dot(p) { return super.dot(p) + self.w } }
      class G { new(k) { self.k = k } x { return self.k } x=(k) { self.k = k } y { return 1 } y=(k) { tally += 1 }
        function plain() { return V.new(self.x, self.y) } function getattr(name) { return name.len } }
      function upto(n) { var at = 0; return function () { at += 1; if at <= n { return at } } }
      function exact(x) { return x == x and typeof(x) == "number" ? "%.17g".format(x) : x }`,
  },
  ghost: {
    K: forms("9007199254740993  3037000500  4611686018427387904  9223372036854775807"),
    N: forms(`(<=N> + <same>++)  <N>.abs()  <N>.floor()  <L>.findIndex(<fn:B>)  <L>.last()  <L>.first()
      <L>.reduce(function (s, t, at) { return s + t * at }, <N>)  (<L>[<I> - 1] == null ? 1 : 2)
      (if (<B>) { <S>; <N> } else { <N> })  <V>.bound()(<N>)  (<N> % 9007199254740997)  <new G>(<N>).w[0]
      (<N> * 6364136223846793005 + 1442695040888963407)`),
    V: ["<new G>(<N>)"],
    L: forms("(<L> * <N>)  (<I>..4)  <L>.map(function (t, at) { return t + at })"),
    B: forms(`<L>.some(<fn:B>)  <L>.every(<fn:B>)  table.has(<I> + 3)  (<P>.extra == null)
      <L>.filter(<fn:B>).isEmpty()  (<L>.filter(<fn:B>).last() == null)  <T>.isEmpty()`),
    T: forms("`${<I>}`  <N>.toString()"),
    S: forms(`<=N>++  <=P>.x--  if (<=L>.length() > 1) { <same>.pop() }
      [<=N>, <=N>] = [<N>, <N>]  <L>.each(<fn:N>)  late = <N>; note(late)
      switch (<I>) { case 0, 3 <block> case 1 <block> }  if (<=L>.length() > 1) { note(<same>.shift()) }
      for (key, value in {a: <N>, b: <N>}) { note(value) }  {x: <=N>, y: <=N>} = {x: <N>, y: <N>}
      if (<=L>.length() < 4) { <same>[<same>.length()] = <N> }`),
    upset: forms("V = W  <=N> = [1, 2]  <=N> = 9223372036854775807"),
    subjects: forms("<I>..3  9007199254740990..9007199254740994  4294967294..4294967297"),
    classes: `trait Sized { bound() { return function (k) { return this.x * k } } }
      class V { use Sized; constructor(x, y) { this.x = x; this.y = y }
        plus(p) { return new V(this.x + p.x, this.y + p.y) } dot(p) { return this.x * p.x + this.y * p.y } }
      class W extends V { constructor(x, y) { this.w = 2; super.constructor(x, y) }
        dot(p) { return super.dot(p) + this.w } }
      class G extends V { y = 5; w = [scale]; constructor(x) { this.x = x } }
      function exact(x) { return (type(x) == "number" and x == 0) ? [math.atan2(x, -1) > 0] : x }`,
  },
};

function library({ header, declare, append, nil, raise, forIn }, classes) {
  return `${header}; ${declare}tally = 0; ${declare}scale = 3; ${declare}round = 0; ${declare}notes = [];
    ${declare}kept = ${nil}; ${declare}table = ${nil}; ${declare}shapes = ${nil}; ${declare}actions = ${nil};
    ${classes};
    function note(x) { if (round > 5) { notes.${append}(x) } }
    function same(x) { return x }
    function host(x) { pause(); return x }
    function check(a) { if (round > 9 and a == 2) { ${raise} }; return a }
    function apply(f, x) { return f(x) }
    function sum(p) { return p.x + p.y }
    function poke(p, x) { p.x = x; return 1 }
    function rest(...all) { return all }
    function total(first, ...others) { ${forIn("x", "others")} { first += x }; return first }
    function optional(x, by = x - 1) { return x * by }
    function down(n, p) { return n < 1 ? p.x : down(n - 1, {x: p.y, y: n}) + 1 }
    function adder(k) { return function (x) { return x + k } }
    function counter(count) { return function (x) { count += x; return count } }
    function compose(f, g) { return function (x) { return f(g(x)) } }`;
}

class Writer {
  #names = 0;

  constructor(language, seed) {
    Object.assign(this, randomSource(((seed * 2654435761) % 2147483646) + 1));
    this.isTea = language === "tea";
    this.dialect = dialects[language];
    this.own = OWN[language];
  }

  /** Each function favours a few forms, and a third of them have little but arithmetic. */
  chooseForms() {
    const isNumeric = this.below(3) === 0;
    const suits = (kind, form) =>
      !(isNumeric && "NSB".includes(kind) && /<=?[PLFHVT]>|fn:/.test(form));
    const edges = EDGES.flatMap((edge) => [edge, edge, `(-${edge})`]);
    const choose = ([kind, shared]) => {
      const all = [...shared, ...(this.own[kind] ?? [])].filter((form) => suits(kind, form));
      const kept = all.filter(() => this.below(5) < 2);
      return [kind, kept.length > 1 ? kept : all];
    };
    this.forms = Object.fromEntries(Object.entries({ ...SHARED, K: edges }).map(choose));
  }

  fill(template, scope) {
    let same;
    const inner = { ...scope, depth: scope.depth - 1 };
    return template.replace(/<(=?)([A-Za-z][A-Za-z: ]*)>/g, (_, isVariable, kind) => {
      if (isVariable) same = this.pick(scope[kind]);
      return isVariable || kind === "same" ? same : this.write(kind, inner);
    });
  }

  write(kind, scope) {
    const [word, detail] = kind.split(/[: ]/);
    if (word === "new") return this.isTea ? `${detail}.new` : `new ${detail}`;
    if (word === "I") return this.below(4) ? `(${this.pick(scope.I)} % 4)` : `${this.below(4)}`;
    if (this[word]) return this[word](scope, detail);
    if (typeof this.dialect[word] === "string") return this.dialect[word];
    if (scope[word] && (scope.depth <= 0 || this.below(4) === 0)) return this.pick(scope[word]);
    const leaf = { B: "(<I> < 2)", V: "<new V>(<N>, 1)", S: "<=N> += <I>" }[word];
    return this.fill(leaf && scope.depth <= 0 ? leaf : this.pick(this.forms[word]), scope);
  }

  /** It calls no function of its scope, since that might be itself. */
  fn(outer, result) {
    const name = `t${this.#names++}`;
    const scope = { ...outer, N: [...outer.N, name, name], exits: [] };
    const body = this.fill(`${this.below(2) ? "<S>; " : ""}return <${result}>`, scope);
    const callsOut = /\b(f\d+|kept|actions)\b|\.f\b/.test(body);
    return `(function (${name}) { ${callsOut ? `return ${result === "B" ? "true" : name}` : body} })`;
  }

  /** A statement of an inner function, which cannot leave the loops around that. */
  nested(scope) {
    const exits = scope.exits.filter((exit) => exit.startsWith("return"));
    return this.write("S", { ...scope, exits });
  }

  exit(scope) {
    return this.fill(`if (<B>) { ${this.pick([...scope.exits, "note(<N>)"])} }`, scope);
  }

  statements(outer, kinds, count) {
    let scope = { ...outer, depth: Math.max(outer.depth, 1) };
    const declarations = kinds.map((kind) => {
      const name = `${kind.toLowerCase()}${this.#names++}`;
      const value = this.fill(this.pick(this.forms[kind]), { ...scope, depth: 1 });
      scope = { ...scope, [kind]: [...scope[kind].filter((each) => /\d/.test(each)), name] };
      return `${this.dialect.declare}${name} = ${value}`;
    });
    const body = Array.from({ length: count }, () =>
      this.write("S", { ...scope, depth: outer.depth }),
    );
    return [[...declarations, ...body].join("; "), scope];
  }

  block(scope) {
    const kinds = this.below(2) ? [] : [this.pick([..."NPLFH"])];
    return `{ ${this.statements(scope, kinds, 1 + this.below(3))[0]} }`;
  }

  loop(outer) {
    const { countedLoops, forIn } = this.dialect;
    const i = `i${this.#names++}`;
    const scope = { ...outer, exits: [...outer.exits, "break", "continue"] };
    if (this.below(3)) {
      const head = this.pick(countedLoops)(i, this.fill(this.pick(["3", "5", "(<I> + 1)"]), scope));
      return `${head} ${this.block({ ...scope, I: [...scope.I, i, i] })}`;
    }
    const subject = this.fill(this.pick(["<L>", ...this.own.subjects]), scope);
    return `${forIn(i, `(${subject})`)} { note(${i}); ${this.block(scope).slice(1)}`;
  }

  kernel() {
    this.chooseForms();
    const given = { N: ["a0", "b0"], P: ["kept.p"], L: ["kept.l"], F: ["same"], H: ["kept"] };
    const outer = { ...given, T: ['"pu"'], I: ["round"], exits: ["return <N>"], depth: 3 };
    const [start, scope] = this.statements(outer, [..."NPPLFHT"], 0);
    const inner = { ...scope, depth: 2 + this.below(2) };
    const middle = `${this.loop(inner)}; ${this.statements(inner, [], 2)[0]}`;
    const results = "<=N>, <=N>, <=P>.x, <=P>.y, <=L>[0], <=H>.p.x, <=F>(1), <N>";
    const end = this.fill(
      `${this.dialect.forIn("x", `[${results}]`)} { note(x) }; return <=N>`,
      inner,
    );
    return `function kernel(a0, b0) { ${start}; ${middle}; ${end} }`;
  }

  program(warmings) {
    const { print, nil, countedLoops, declare, forIn } = this.dialect;
    const make = (name) => `${this.write(`new ${name}`)}(1, 2)`;
    const reset = `tally = 0; notes = []; table = {}; ${forIn("at", "[0, 1, 2, 3]")} { table[at] = at };
      kept = {p: {x: 1, y: 2}, l: [1, 2], f: same}; shapes = [${[..."VWVV"].map(make)}];
      actions = [same, adder(1), counter(0), same]`;
    const show = `${print}(notes.map(exact), tally, exact(kept.p.x), exact(kept.l[0])); ${reset}`;
    const chunks = [];
    const add = (code, steps = 1e6, depth = 60) =>
      chunks.push({ steps, depth, code: `${code}; ${nil}`.replace(/\s*\n\s*/g, " ") });
    add(`${library(this.dialect, this.own.classes)}; ${reset}; ${declare}kernel = ${nil}`);
    for (let kernels = 0; kernels < 4; kernels++) {
      add(`${this.kernel().replace("function kernel", "kernel = function ")}`);
      const odd = () => this.pick([...this.forms.K, "0.5", "(-0.0 * 1)", this.dialect.nan]);
      const [a, b] = [this.pick(["pass", "pass", odd()]), this.pick(["2", "pass % 3", odd()])];
      const warm = (count) =>
        `${countedLoops[0]("pass", count)} { round = pass % 6; kernel(${a}, ${b}) }`;
      add(warm(warmings));
      add(show);
      for (let round = 6; round < 13; round++) {
        add(`round = ${round}; note(kernel(${round % 2 ? [odd(), odd()] : [round, odd()]}))`);
        add(show);
      }
      add(warm(1e9), 300 + this.below(warmings * 100), this.pick([60, 60, 3, 4, 5]));
      add(`${print}(round); ${show}`);
    }
    return chunks;
  }
}

/** `warmings` is how often each function is called to make it hot. */
export const generateKernels = (language, seed, warmings) =>
  new Writer(language, seed).program(warmings);
