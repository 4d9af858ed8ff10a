// The buttons at the top right of every page, and the icons that the page's own markup asks for.

import { button, icon } from "./dom.js";
import { openResults } from "./results.js";
import { openSettings } from "./settings.js";
import { tellRefusal } from "./voice.js";

export function equipPage(openHelp = null) {
  for (const element of document.querySelectorAll("[data-icon]")) {
    element.prepend(icon(element.dataset.icon));
  }
  const tools = [
    ["results", "Results", () => openResults().catch(tellRefusal)],
    ["help", "How to play", openHelp],
    ["settings", "Settings", openSettings],
  ];
  for (const [id, label, action] of tools.filter(([, , action]) => action)) {
    const attributes = { id, class: "tool", title: label, "aria-label": label };
    document.querySelector(".tools").append(button(icon(id), action, attributes));
  }
}
