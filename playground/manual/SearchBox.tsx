import type { TargetedKeyboardEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { count } from "../format.ts";
import { type Findable, loadSearch, MOST_RESULTS } from "./search.ts";

type Search = Awaited<ReturnType<typeof loadSearch>>;

function Result({ href, title, page, text, onChoose }: Findable & { onChoose(): void }) {
  return (
    <li>
      <a href={href} onClick={onChoose}>
        <strong>{title}</strong> <small>{page}</small>
        <span>{text}</span>
      </a>
    </li>
  );
}

export function SearchBox() {
  const field = useRef<HTMLInputElement>(null);
  const loading = useRef<Promise<void>>(undefined);
  const [search, setSearch] = useState<{ find: Search } | "failed">();
  const [query, setQuery] = useState("");
  const [isOpen, setOpen] = useState(false);
  const results = typeof search === "object" ? search.find(query.trim()) : [];

  useEffect(() => {
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target === field.current) return;
      event.preventDefault();
      field.current?.select();
    });
  }, []);

  function open() {
    setOpen(true);
    loading.current ??= loadSearch().then(
      (find) => setSearch({ find }),
      () => {
        loading.current = undefined;
        setSearch("failed");
      },
    );
  }

  /** The arrows move focus itself, from the field through the results. */
  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>) {
    const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, a")];
    const place = stops.indexOf(event.target as HTMLElement);
    if (event.key === "ArrowDown") stops[place + 1]?.focus();
    else if (event.key === "ArrowUp") stops[place - 1]?.focus();
    else if (event.key === "Enter" && place === 0) stops[1]?.click();
    else if (event.key === "Escape") {
      field.current?.focus();
      setQuery("");
    } else return;
    event.preventDefault();
  }

  function status(): string {
    if (search === "failed") return "The search could not be loaded.";
    if (!search) return "Loading…";
    if (results.length === MOST_RESULTS) return `The best ${MOST_RESULTS} results`;
    return results.length > 0 ? count(results.length, "result") : "Nothing found.";
  }

  return (
    <search
      onKeyDown={onKeyDown}
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (!currentTarget.contains(relatedTarget as Node | null)) setOpen(false);
      }}
    >
      <input
        ref={field}
        type="search"
        aria-label="Search the manual"
        aria-keyshortcuts="/"
        placeholder="Search"
        value={query}
        onFocus={open}
        onInput={({ currentTarget }) => {
          open();
          setQuery(currentTarget.value);
        }}
      />
      {isOpen && query.trim() && (
        // Safari gives a clicked link no focus, so losing it would close the list before the click.
        <section
          class="results"
          aria-label="Results"
          onMouseDown={(event) => event.preventDefault()}
        >
          <p role="status">{status()}</p>
          <ol>
            {results.map((result) => (
              <Result key={result.href} {...result} onChoose={() => setOpen(false)} />
            ))}
          </ol>
        </section>
      )}
    </search>
  );
}
