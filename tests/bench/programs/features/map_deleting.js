// A map of sessions, which come and go.
const names = [];
for (let i = 0; i < 5000; i++) names.push(`user${i}`);
const sessions = new Map();
for (let i = 0; i < 3000000; i++) {
  const name = names[(i * 7) % 5000];
  if (sessions.has(name)) sessions.delete(name);
  else if (i % 3 !== 0) sessions.set(name, i);
}
console.log(sessions.size);
