import { ThinkFilter } from "./think-filter";

/** What the assemblers of all dialects share: the text so far, which is passed on as it arrives. */
export class TextAssembler {
  size = 0;
  finishReason: string | null = null;
  protected text = "";
  protected readonly think = new ThinkFilter();

  constructor(private readonly onText: (text: string) => void) {}

  protected show(text: string): void {
    if (!text) return;
    this.text += text;
    this.onText(text);
  }
}
