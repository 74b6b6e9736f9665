import "ghost:json"
console.log(json.decode(' [ "\u00e9\ud83d\ude00\/", "\ud83d\u0041\ude00", -0.5E+1 ] ')) // expect: [é😀/, �A�, -5]
console.log(json.decode('{"b": 1, "a": {}, "b": [true, false, null]}')) // expect: {b: [true, false, null], a: {}}
