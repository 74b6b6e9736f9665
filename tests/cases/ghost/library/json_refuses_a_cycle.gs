import "ghost:json"
m = {}
m.items = [1, [m]]
json.encode([m]) // expect error: value error
