import { folderSuite } from "../harness/programs.js";

export default folderSuite("general", "General code");
