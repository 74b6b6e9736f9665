import "ghost:json"
json.encode({"true": 1, true: 2}) // expect error: value error: JSON cannot hold two keys with the text `true`
