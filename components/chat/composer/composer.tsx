import { ArrowUp, Paperclip, Square } from "lucide-react";
import {
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useRef,
  useState,
} from "react";
import { useStore } from "zustand";
import type { ActionError } from "@/components/api";
import { DOUBLE_TAP_MS } from "@/components/idempotency";
import { Callout } from "@/components/ui/callout";
import { IconButton } from "@/components/ui/icon-button";
import { PendingFiles } from "./pending-files";
import { type Message, NO_MESSAGE, type UnsentStore } from "./unsent";

/** Safari ends a composition before the key that ended it is reported, with this code. */
const COMPOSING_KEY_CODE = 229;

interface ComposerProps {
  unsent: UnsentStore;
  field: Ref<HTMLTextAreaElement>;
  placeholder: string;
  /** False until it is known where a message would go. */
  isReady: boolean;
  onSend: (message: Message) => void;
  takesFiles: boolean;
  onFiles: (files: File[]) => void;
  /** Given while a turn is under way. */
  onStop?: () => void;
}

export function Composer(props: ComposerProps): ReactNode {
  const { unsent, field, placeholder, isReady, onSend, takesFiles, onFiles, onStop } = props;
  const { text, files, uploads, outgoing, failure } = useStore(unsent);
  const picker = useRef<HTMLInputElement>(null);
  const hasContent = text.trim() !== "" || files.length > 0;
  const canSend = isReady && !onStop && !outgoing && uploads.length === 0 && hasContent;
  const purpose = onStop ? "Stop" : "Send";
  // One button sends and stops, so the second tap of a double tap must not do the opposite of the first.
  const [justPressed, setJustPressed] = useState<string | null>(null);
  const canPress = (onStop !== undefined || canSend) && (justPressed ?? purpose) === purpose;
  useEffect(() => {
    const timer = setTimeout(() => setJustPressed(null), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, [justPressed]);

  function press(): void {
    if (!canPress) return;
    setJustPressed(purpose);
    (onStop ?? send)();
  }

  function send(): void {
    if (!canSend) return;
    onSend({ text: text.trim(), files });
    unsent.setState(NO_MESSAGE);
  }

  function sendOnEnter(event: KeyboardEvent): void {
    const isComposing = event.nativeEvent.isComposing || event.keyCode === COMPOSING_KEY_CODE;
    // A phone's keyboard has no other way to start a line.
    const isNewLine = event.shiftKey || matchMedia("(pointer: coarse)").matches;
    if (event.key !== "Enter" || isComposing || isNewLine) return;
    event.preventDefault();
    send();
  }

  function attachPasted(event: ClipboardEvent): void {
    const { files: pasted, types } = event.clipboardData;
    // Cells copied from a spreadsheet come as text, with a picture of themselves.
    if (pasted.length === 0 || (types.includes("text/html") && types.includes("text/plain")))
      return;
    event.preventDefault();
    onFiles([...pasted]);
  }

  return (
    <div className="flex flex-col gap-2">
      {failure && <Failure {...failure} />}
      <div className="rounded-2xl border border-line-strong bg-surface shadow-card has-[textarea:focus]:border-accent-ink has-[textarea:focus]:outline-3 has-[textarea:focus]:outline-accent/20">
        <PendingFiles unsent={unsent} onRetry={onFiles} />
        <div className="flex items-end gap-1 p-2">
          {takesFiles && (
            <IconButton
              label="Attach files"
              className="rounded-full"
              onClick={() => picker.current?.click()}
            >
              <Paperclip />
            </IconButton>
          )}
          <textarea
            ref={field}
            rows={1}
            aria-label="Message"
            placeholder={files.length > 0 ? "Ask about the attached files" : placeholder}
            value={text}
            onChange={(event) => unsent.setState({ text: event.target.value })}
            onKeyDown={sendOnEnter}
            onPaste={attachPasted}
            // Safari on a phone zooms in on a field whose text is under 16 pixels.
            className="field-sizing-content max-h-[30dvh] min-w-0 flex-1 resize-none px-1 py-1.25 text-base outline-none placeholder:truncate placeholder:text-ink-faint pointer-coarse:text-[1rem]"
          />
          <IconButton
            label={purpose}
            variant={onStop ? "secondary" : "primary"}
            aria-disabled={!canPress}
            className="rounded-full aria-disabled:cursor-default aria-disabled:bg-muted aria-disabled:text-ink-faint aria-disabled:shadow-none"
            // The focus stays in the field, and a phone's keyboard stays up.
            onMouseDown={(event) => event.preventDefault()}
            onClick={press}
          >
            {onStop ? <Square className="scale-75 fill-current" /> : <ArrowUp />}
          </IconButton>
        </div>
      </div>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          target.value = "";
        }}
      />
    </div>
  );
}

function Failure({ code, message }: ActionError): ReactNode {
  const isUnanswered = code === "unreachable";
  const fate = isUnanswered ? "may not have arrived" : "was not sent";
  return (
    <Callout tone="danger" title={`Your message ${fate}. It is still below.`}>
      {message}
      {isUnanswered && " If it did arrive, sending it again unchanged will not repeat it."}
    </Callout>
  );
}
