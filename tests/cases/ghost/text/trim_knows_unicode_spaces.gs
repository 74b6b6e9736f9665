import "ghost:json"
[spaces, dagger] = json.decode('["\u00a0 \u2003\u3000", "\u2020"]')
console.log((spaces + "é" + dagger + spaces).trim(), (spaces + "😀").trim()) // expect: é† 😀
console.log(spaces.trim().length(), spaces.trimEnd().length()) // expect: 0 4
