import "ghost:http" // expect error: `ghost:http` is left out
