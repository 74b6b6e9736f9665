// skip stress: large lists
import "ghost:json"
text = '[{"a":'.repeat(5000) + "1" + "}]".repeat(5000)
console.log(json.encode(json.decode(text)) == text) // expect: true
