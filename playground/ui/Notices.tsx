import { notice } from "../state/notice.ts";
import { isSavingFailing, status } from "../state/workspace.ts";
import { IconButton } from "./Icon.tsx";

/** Only the last can be dismissed: the others stay for as long as they are true. */
export function Notices() {
  return (
    <aside class="notices" aria-label="Notices">
      {isSavingFailing.value && (
        <p class="notice" role="alert">
          Not saved: this browser's storage is full or blocked. Delete a draft to make room, or
          download your script.
        </p>
      )}
      {status.value === "deleted" && (
        <p class="notice" role="alert">
          This draft was deleted in another tab. Editing it saves it again.
        </p>
      )}
      {notice.value && (
        <div class="notice">
          <p role="alert">{notice.value}</p>
          <IconButton
            icon="close"
            label="Dismiss"
            onClick={() => {
              notice.value = undefined;
            }}
          />
        </div>
      )}
    </aside>
  );
}
