// The granted files: a writable tree in memory, with the manners of POSIX and C's stdio.
import { Bytes } from "./bytes.ts";

/** What an operation gives: errno values, as Emscripten's libc numbers them. */
export enum Errno {
  None = 0,
  Denied = 2,
  BadFile = 8,
  Exists = 20,
  Invalid = 28,
  IsFolder = 31,
  Missing = 44,
  NotFolder = 54,
  NotEmpty = 55,
  NotSeekable = 70,
}

type Folder = Map<string, Entry>;
type Entry = Folder | Bytes;

/** A name in a folder, and what has that name now. */
interface Place {
  path: string;
  folder: Folder;
  name: string;
  entry: Entry | undefined;
}

export interface OpenFile {
  contents: Bytes;
  position: number;
  mode: string;
}

/** What a name costs against the memory limit, beside its text. */
const ENTRY_SIZE = 256;

export class Files {
  /** The root is the entry "" of this, so that it has a place like any other. */
  readonly #top: Folder = new Map([["", new Map()]]);
  readonly #isWritable: boolean;
  #charge: (bytes: number) => void = () => {};
  /** The names and open files that lead to each file. Its bytes count until none is left. */
  readonly #links = new Map<Bytes, number>();

  /** `charge` hears of each change in size before it is made, and throws to refuse it. */
  constructor(granted: Map<string, Uint8Array> | undefined, charge: (bytes: number) => void) {
    this.#isWritable = granted !== undefined;
    for (const [path, bytes] of granted ?? []) {
      for (const slash of path.matchAll(/\//g)) this.makeFolder(path.slice(0, slash.index));
      this.#at(path, (place) => this.#put(place, new Bytes(bytes)));
    }
    this.#charge = charge;
  }

  /** Passes the place that `path` names to `use`, unless its folder does not exist. */
  #at<T>(path: string, use: (place: Place) => T): T | Errno {
    if (path === "") return Errno.Missing;
    const places: Place[] = [{ path: "", folder: this.#top, name: "", entry: this.#top.get("") }];
    for (const name of path.split("/")) {
      const { path: above, entry: folder } = places[places.length - 1];
      if (name === "" && !(folder instanceof Bytes)) continue;
      if (!(folder instanceof Map)) return folder ? Errno.NotFolder : Errno.Missing;
      if (name === "..") places.length = Math.max(places.length - 1, 1);
      else if (name !== ".") {
        places.push({ path: `${above}/${name}`, folder, name, entry: folder.get(name) });
      }
    }
    return use(places[places.length - 1]);
  }

  #existing<T>(path: string, use: (entry: Entry, place: Place) => T): T | Errno {
    return this.#at(path, (place) => (place.entry ? use(place.entry, place) : Errno.Missing));
  }

  #link(entry: Entry | undefined, change: number): void {
    if (!(entry instanceof Bytes)) return;
    const count = (this.#links.get(entry) ?? 0) + change;
    if (count > 0) this.#links.set(entry, count);
    else if (this.#links.delete(entry)) this.#charge(-entry.length);
  }

  /** Sets or clears what is at a place. */
  #put({ folder, name, entry: old }: Place, entry: Entry | undefined): Errno {
    if (!this.#isWritable || folder === this.#top) return Errno.Denied;
    this.#charge((Number(!!entry) - Number(!!old)) * (ENTRY_SIZE + name.length));
    this.#link(entry, 1);
    this.#link(old, -1);
    if (entry) folder.set(name, entry);
    else folder.delete(name);
    return Errno.None;
  }

  /** A copy of every file, by its path from the root. */
  all(): Record<string, Uint8Array> {
    const files: [string, Uint8Array][] = [];
    const folders: [string, Folder][] = [["", this.#top.get("") as Folder]];
    for (const [above, folder] of folders) {
      for (const [name, entry] of folder) {
        if (entry instanceof Map) folders.push([`${above}${name}/`, entry]);
        else files.push([above + name, entry.slice().slice()]);
      }
    }
    return Object.fromEntries(files);
  }

  open(path: string, mode: string): OpenFile | Errno {
    if (!/^[rwa]/.test(mode)) return Errno.Invalid;
    return this.#at(path, (place) => {
      const contents = place.entry ?? new Bytes();
      if (contents instanceof Map) return Errno.IsFolder;
      if (place.entry && mode.includes("x")) return Errno.Exists;
      if (!place.entry) {
        const error = mode[0] === "r" ? Errno.Missing : this.#put(place, contents);
        if (error) return error;
      }
      if (mode[0] === "w") {
        this.#charge(-contents.length);
        contents.clear();
      }
      this.#link(contents, 1);
      const onlyAppends = mode[0] === "a" && !mode.includes("+");
      return { contents, mode, position: onlyAppends ? contents.length : 0 };
    });
  }

  close(file: OpenFile): void {
    this.#link(file.contents, -1);
  }

  /** Up to `most` bytes. With `oneLine`, no further than a line feed. */
  read(file: OpenFile, most: number, oneLine: boolean): Uint8Array | Errno {
    if (!/[r+]/.test(file.mode)) return Errno.BadFile;
    let bytes = file.contents.slice(file.position, file.position + most);
    if (oneLine) bytes = bytes.subarray(0, bytes.indexOf(10) + 1 || bytes.length);
    file.position += bytes.length;
    return bytes;
  }

  write(file: OpenFile, bytes: Uint8Array): Errno {
    if (!/[wa+]/.test(file.mode)) return Errno.BadFile;
    if (file.mode[0] === "a") file.position = file.contents.length;
    this.#charge(Math.max(file.position + bytes.length - file.contents.length, 0));
    file.contents.write(bytes, file.position);
    file.position += bytes.length;
    return Errno.None;
  }

  /** `whence` is SEEK_SET, SEEK_CUR or SEEK_END. */
  seek(file: OpenFile, whence: number, offset: number): Errno {
    const position = [0, file.position, file.contents.length][whence] + Math.trunc(offset);
    if (!Number.isSafeInteger(position) || position < 0) return Errno.Invalid;
    file.position = position;
    return Errno.None;
  }

  status(path: string): { size: number; isFolder: boolean } | Errno {
    return this.#existing(path, (entry) =>
      entry instanceof Map ? { size: 0, isFolder: true } : { size: entry.length, isFolder: false },
    );
  }

  realPath(path: string): string[] | Errno {
    return this.#existing(path, (_, place) => [place.path || "/"]);
  }

  listFolder(path: string): string[] | Errno {
    return this.#existing(path, (entry) =>
      entry instanceof Map ? [...entry.keys()] : Errno.NotFolder,
    );
  }

  makeFolder(path: string): Errno {
    return this.#at(path, (place) => (place.entry ? Errno.Exists : this.#put(place, new Map())));
  }

  remove(path: string): Errno {
    return this.#existing(path, (entry, place) =>
      entry instanceof Map && entry.size > 0 ? Errno.NotEmpty : this.#put(place, undefined),
    );
  }

  rename(from: string, to: string): Errno {
    return this.#existing(from, (entry, source) =>
      this.#at(to, (target) => {
        if (target.entry === entry) return Errno.None;
        if (target.path.startsWith(`${source.path}/`)) return Errno.Invalid;
        if (target.entry instanceof Map) {
          if (entry instanceof Bytes) return Errno.IsFolder;
          if (target.entry.size > 0) return Errno.NotEmpty;
        } else if (target.entry && entry instanceof Map) return Errno.NotFolder;
        return this.#put(target, entry) || this.#put(source, undefined);
      }),
    );
  }

  copy(from: string, to: string): Errno {
    return this.#existing(from, (entry) => {
      if (entry instanceof Map) return Errno.IsFolder;
      const bytes = entry.slice();
      return this.#at(to, (target) => {
        const old = target.entry;
        if (old instanceof Map) return Errno.IsFolder;
        if (old === entry) return Errno.None;
        // Whatever can be refused comes before the target changes.
        const contents = new Bytes();
        const growth = bytes.length - (old?.length ?? 0);
        this.#charge(growth);
        try {
          contents.write(bytes);
          if (!old) return this.#put(target, contents);
        } catch (error) {
          this.#charge(-growth);
          throw error;
        }
        old.takeOver(contents);
        return Errno.None;
      });
    });
  }
}
