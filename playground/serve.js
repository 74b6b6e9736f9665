// Serves the built site and prints its address. PORT chooses the port.

import { serveSite } from "./server.js";

// Drafts belong to an origin, port included, so the port is the same each time that it is free.
const port = Number(process.env.PORT ?? 8737);

const { url } = await serveSite({ port }).catch((error) => {
  if (error.code !== "EADDRINUSE") throw error;
  console.error(`Port ${port} is in use, so this is another one, with its own drafts.`);
  return serveSite();
});
console.log(`The playground is at ${url}`);
