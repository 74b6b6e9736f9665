import { label } from "nested/label"
console.log("loading")
count = 0
items = []
function bump() {
  count++
  return count
}
return;
unreached = 1
