// An object that answers for members it does not have.
const stored = new Map();
const settings = new Proxy(
  {},
  {
    get: (_target, name) => stored.get(name) ?? 1,
    set(_target, name, value) {
      stored.set(name, value);
      return true;
    },
  },
);
let total = 0;
for (let i = 0; i < 2000000; i++) {
  settings.volume = i % 11;
  total += settings.volume + settings.speed;
}
console.log(total);
