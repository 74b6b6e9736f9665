trait Warm { heat() {} }
class Mug { use Warm; heat = 1 } // expect error: syntax error: `heat` is both a field and a method of `Mug`
