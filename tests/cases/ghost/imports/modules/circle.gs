import "modules/circle"
