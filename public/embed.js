// Puts a workflow's chat on a page of another site. It adds one element, and no style sheet.
(() => {
  const script = document.currentScript;
  const { chat, tokenUrl, theme = "", label = "Chat" } = script.dataset;
  const { origin } = new URL(script.src);
  const SHADOW = "box-shadow: 0 6px 28px #0004;";
  const ICONS = { open: "M21 12a9 9 0 0 1-13 8l-5 1 1-5a9 9 0 1 1 17-4Z", close: "m6 9 6 6 6-6" };

  // Styles are set as properties and no markup is parsed, so a strict policy needs no exception.
  const host = styled("switchboard-chat", "all: initial !important;");
  const root = host.attachShadow({ mode: "open" });
  const button = styled(
    "button",
    `position: fixed; z-index: 2147483647; right: 16px; bottom: 16px; width: 56px; height: 56px;
     display: grid; place-items: center; padding: 0; border: 0; border-radius: 50%; cursor: pointer;
     background: #5149e0; ${SHADOW}`,
  );
  const frame = styled(
    "iframe",
    `position: fixed; z-index: 2147483647; right: 16px; bottom: 84px; border: 0; border-radius: 14px;
     width: min(400px, 100vw - 32px); height: min(680px, 100dvh - 100px); background: Canvas; ${SHADOW}`,
  );
  const icon = drawn("svg", { viewBox: "0 0 24 24", width: 26, height: 26, "aria-hidden": true });
  const path = drawn("path", { fill: "none", stroke: "#fff", "stroke-width": 2 });

  function styled(tag, style) {
    const element = document.createElement(tag);
    element.style.cssText = style;
    return element;
  }

  function drawn(tag, attributes) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  }

  /** Nothing more is loaded until it is first opened. */
  function show(isOpen) {
    frame.hidden = !isOpen;
    button.setAttribute("aria-expanded", isOpen);
    path.setAttribute("d", isOpen ? ICONS.close : ICONS.open);
    if (!isOpen) return;
    if (!frame.isConnected) root.append(frame);
    frame.focus();
  }

  /** Null if nobody is signed in to this site. */
  async function findToken() {
    if (typeof window.switchboardToken === "function") return window.switchboardToken();
    if (!tokenUrl) return null;
    const reply = await fetch(tokenUrl, { cache: "no-store" });
    if (reply.status === 401 || reply.status === 204) return null;
    if (!reply.ok) throw new Error(`${tokenUrl} answered with status ${reply.status}.`);
    return (await reply.text()).trim();
  }

  addEventListener("message", async (event) => {
    if (event.source !== frame.contentWindow || event.origin !== origin) return;
    if (event.data === "switchboard:close") {
      show(false);
      button.focus();
    } else if (event.data === "switchboard:token") {
      const answer = await findToken().then(
        (token) => ({ token: token || null }),
        (error) => ({ error: String(error) }),
      );
      event.ports[0].postMessage(answer);
    }
  });

  frame.src = `${origin}/embed/${chat}?${new URLSearchParams({ theme })}`;
  frame.title = label;
  frame.allow = "clipboard-write";
  button.setAttribute("aria-label", label);
  button.addEventListener("click", () => show(frame.hidden));
  icon.append(path);
  button.append(icon);
  root.append(button);
  show(false);
  if (document.body) document.body.append(host);
  else addEventListener("DOMContentLoaded", () => document.body.append(host));
})();
