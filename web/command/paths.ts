// Paths between the engine, which knows only POSIX's, and the system.

/**
 * The engine takes `D:\data` for a relative path, and may put a script's folder before it. No
 * Windows name has a colon, so the path starts at the last drive or network share in it.
 */
export function toSystem(path: string, platform = process.platform): string {
  if (platform !== "win32") return path;
  // By itself, `C:` would be that drive's current folder.
  return path.replace(/^.*\/(?=[a-z]:|\\\\)/i, "").replace(/^[a-z]:$/i, "$&/");
}

/** The engine finds a file's folder by its last slash. */
export function fromSystem(path: string, platform = process.platform): string {
  return platform === "win32" ? path.replaceAll("\\", "/") : path;
}
