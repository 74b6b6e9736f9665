// Ranking: score a tasting without each tea's best and worst mark, and fill the podium.
import { drop, mean, sortBy, top, zip } from "steep:lists"

names = ["assam", "ceylon", "genmaicha", "oolong", "sencha"]
marks = [[7, 8, 6, 9], [5, 9, 6, 6], [8, 8, 9, 3], [9, 7, 9, 10], [8, 6, 8, 9]]

teas = zip(names, marks).map(function (pair) {
  [name, given] = pair
  return {name: name, score: mean(drop(top(given, given.length() - 1), 1))}
})

// The highest score first, and ties in the order of the alphabet.
for (place, tea in sortBy(teas, function (tea) { return [-tea.score, tea.name] })) {
  console.log(`${place + 1}. ${tea.name}: ${tea.score}`)
}
podium = top(teas, 3, function (tea) { return tea.score })
console.log("Podium:", podium.map(function (tea) { return tea.name }))
