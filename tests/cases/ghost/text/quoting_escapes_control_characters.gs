import "ghost:json"
console.log("%q".format(json.decode('["\u0000\u0007\u007f\u0085"]')[0])) // expect: "\x00\a\x7f\u0085"
