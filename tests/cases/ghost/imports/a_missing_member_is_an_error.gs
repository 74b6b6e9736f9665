import { labl } from "modules/nested/label" // expect error: import error
// expect error: did you mean `label`?
