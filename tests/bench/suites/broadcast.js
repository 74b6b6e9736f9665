import { folderSuite } from "../harness/programs.js";

export default folderSuite("broadcast", "List arithmetic");
