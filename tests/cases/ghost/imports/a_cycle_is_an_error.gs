import "modules/circle" // expect error: import error: circular import
