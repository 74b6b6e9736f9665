import "ghost:date"
import "ghost:os"
start = date.now()
console.log(os.sleep(5), date.now() > start) // expect: null true
