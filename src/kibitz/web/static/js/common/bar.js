// The buttons at the top right of every page, and the icons that the page's own markup asks for.

import { button, icon } from "./dom.js";
import { openResults } from "./results.js";
import { openSettings } from "./settings.js";
import { tellRefusal } from "./messages.js";

export function addTool(id, label, action, picture = icon(id)) {
  const attributes = { id, class: "tool", title: label, "aria-label": label };
  document.querySelector(".tools").append(button(picture, action, attributes));
}

export function setUpPage(openHelp = null) {
  for (const element of document.querySelectorAll("[data-icon]")) {
    element.prepend(icon(element.dataset.icon));
  }
  addTool("results", "Results", () => openResults().catch(tellRefusal));
  if (openHelp) addTool("help", "Rules and how to play", openHelp);
  addTool("settings", "Settings", openSettings);
}
