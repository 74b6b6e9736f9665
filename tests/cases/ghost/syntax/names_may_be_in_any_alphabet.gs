größe = 1 имя = 2 名前 = 3 _a1 = 4 Größe = 5
console.log(größe, имя, 名前, _a1, Größe) // expect: 1 2 3 4 5
