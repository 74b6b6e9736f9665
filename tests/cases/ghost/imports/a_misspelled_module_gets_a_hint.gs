randon.seed(1) // expect error: import "ghost:random"
