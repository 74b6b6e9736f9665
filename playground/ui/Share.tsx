import { useRef, useState } from "preact/hooks";
import { embeddingOf } from "../embedding.ts";
import { encodeLink, LinkError } from "../keep/links.ts";
import { titleOf } from "../script.ts";
import { notice } from "../state/notice.ts";
import { toShare } from "../state/sharing.ts";
import { script } from "../state/workspace.ts";
import { Dialog } from "./Dialog.tsx";
import { Icon } from "./Icon.tsx";

export function Share() {
  const [link, setLink] = useState<string>();

  async function share() {
    try {
      const fragment = await encodeLink(toShare());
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
          {() => <Offers link={link} />}
        </Dialog>
      )}
    </>
  );
}

interface Offer {
  label: string;
  text: string;
  /** The name of its button. */
  action: string;
  about: string;
  isMain?: boolean;
}

function Copyable({ label, text, action, about, isMain }: Offer) {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState(about);

  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied.");
    } catch {
      setOutcome("The browser does not let this page copy. The text is selected for you to copy.");
    }
  }

  return (
    <div class="share">
      <label>
        {label}
        <input ref={field} readOnly value={text} />
      </label>
      <button type="button" class={isMain ? "primary" : ""} autofocus={isMain} onClick={copy}>
        {action}
      </button>
      <p role="status">{outcome}</p>
    </div>
  );
}

function Offers({ link }: { link: string }) {
  return (
    <>
      <Copyable
        isMain
        label="Link"
        text={link}
        action="Copy"
        about="The link itself holds the script, its input and the chosen step. Nothing is uploaded."
      />
      <Copyable
        label="Embed in a page"
        text={embeddingOf(link, titleOf(script.value))}
        action="Copy HTML"
        about="Readers can step through the script, edit it and reset it."
      />
    </>
  );
}
