// Breadth-first search: a list as a queue finds the shortest route.

roads = {
  Assam: ["Yunnan", "Nilgiri"],
  Yunnan: ["Fujian", "Assam"],
  Nilgiri: ["Kandy"],
  Kandy: ["Fujian"],
  Fujian: ["Uji"],
  Uji: []
}

seen = ["Assam"]
queue = [["Assam"]]

while (!queue.isEmpty()) {
  route = queue.shift()
  if (route.last() == "Uji") { console.log(route.join(" > ")) }
  for (town in roads[route.last()]) {
    if (!seen.contains(town)) {
      seen.push(town)
      queue.push(route.concat([town]))
    }
  }
}
