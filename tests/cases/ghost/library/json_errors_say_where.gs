import "ghost:json"
json.decode('[1,\n"é" 2]') // expect error: value error: bad JSON: expected `,` or `]` at line 2, column 5, found `2]`
