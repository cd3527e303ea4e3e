const OPENING = "<think>";
const CLOSING = "</think>";

/** Drops the think block that some models put before their answer, however it is cut up. */
export class ThinkFilter {
  private state: "start" | "thinking" | "after" | "answer" = "start";
  private space = "";
  private held = "";

  /** The part of the text so far that is now known to be answer. */
  push(text: string): string {
    if (this.state === "answer") return text;
    if (this.state === "start") return this.pushAtStart(text);
    if (this.state === "thinking") return this.pushThought(text);
    const answer = text.trimStart();
    if (answer) this.state = "answer";
    return answer;
  }

  /** What was held back because it might have opened a block. */
  flush(): string {
    return this.state === "start" ? this.space + this.held : "";
  }

  private pushAtStart(text: string): string {
    const rest = this.held ? text : text.trimStart();
    this.space += text.slice(0, text.length - rest.length);
    const seen = this.held + rest;
    this.held = "";
    if (seen.startsWith(OPENING)) {
      this.state = "thinking";
      return this.pushThought(seen.slice(OPENING.length));
    }
    if (OPENING.startsWith(seen)) {
      this.held = seen;
      return "";
    }
    this.state = "answer";
    return this.space + seen;
  }

  private pushThought(text: string): string {
    const seen = this.held + text;
    const end = seen.indexOf(CLOSING);
    this.held = seen.slice(1 - CLOSING.length);
    if (end < 0) return "";
    this.state = "after";
    return this.push(seen.slice(end + CLOSING.length));
  }
}
