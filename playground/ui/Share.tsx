import { useRef, useState } from "preact/hooks";
import { encodeLink, LinkError } from "../keep/links.ts";
import { notice } from "../state/notice.ts";
import { toShare } from "../state/sharing.ts";
import { chosen } from "../state/timeline.ts";
import { Dialog } from "./Dialog.tsx";
import { Icon } from "./Icon.tsx";

export function Share() {
  const [link, setLink] = useState<string>();

  async function share() {
    try {
      const fragment = await encodeLink(toShare(chosen.value));
      setLink(new URL(fragment, location.href).href);
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      notice.value = error.message;
    }
  }

  return (
    <>
      <button type="button" onClick={share}>
        <Icon name="share" />
        <span class="wide-only">Share</span>
      </button>
      {link && (
        <Dialog title="Share" onClose={() => setLink(undefined)}>
          {() => <LinkBox link={link} />}
        </Dialog>
      )}
    </>
  );
}

function LinkBox({ link }: { link: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState(
    "The link itself holds the script, its input and the chosen step. Nothing is uploaded.",
  );

  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setOutcome("Copied.");
    } catch {
      setOutcome("The browser does not let this page copy. The link is selected for you to copy.");
    }
  }

  return (
    <div class="share">
      <input ref={field} aria-label="Link" readOnly value={link} />
      <button type="button" class="primary" autofocus onClick={copy}>
        Copy
      </button>
      <p role="status">{outcome}</p>
    </div>
  );
}
