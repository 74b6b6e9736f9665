// A map of sessions, which come and go.
names = []
for (i = 0; i < 5000; i++) { names.push(`user${i}`) }
sessions = {}
for (i = 0; i < 3000000; i++) {
  name = names[(i * 7) % 5000]
  if (sessions.has(name)) { sessions.remove(name) } else if (i % 3 != 0) { sessions[name] = i }
}
console.log(sessions.length())
