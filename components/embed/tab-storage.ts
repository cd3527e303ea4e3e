// What a frame keeps while the user moves between the site's pages. A browser that blocks third-party
// cookies may refuse it storage too, and then it starts afresh on each page.

export function recall(name: string): string | null {
  try {
    return sessionStorage.getItem(`switchboard:${name}`);
  } catch {
    return null;
  }
}

export function keep(name: string, value: string | null): void {
  try {
    if (value === null) sessionStorage.removeItem(`switchboard:${name}`);
    else sessionStorage.setItem(`switchboard:${name}`, value);
  } catch {
    // See above.
  }
}
