function read(m) { return m.late }
for (m in [{a: 1}, {1: 1}]) {
  before = read(m)
  m["late"] = 2
  console.log(before, read(m))
}
// expect: null 2
// expect: null 2
