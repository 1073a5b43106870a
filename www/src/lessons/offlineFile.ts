// All of Flurry in one HTML file, which opens on a lesson.

import { IS_SINGLE_FILE } from "../offline/register";

const OPENER = "opens-lesson";

async function wholePage(): Promise<Document> {
  if (!IS_SINGLE_FILE) {
    const response = await fetch("./flurry.html");
    if (!response.ok) throw new Error(`${response.status}`);
    return new DOMParser().parseFromString(await response.text(), "text/html");
  }
  // A file cannot fetch itself, but its head still holds all of its code.
  const page = document.implementation.createHTMLDocument();
  page.head.replaceWith(page.importNode(document.head, true));
  page.body.innerHTML = '<div id="app"></div>';
  return page;
}

/** `pairs` are a class link's, which hold only letters, digits and `-_=&`. */
export async function offlineFile(pairs: string, title: string): Promise<string> {
  const page = await wholePage();
  page.getElementById(OPENER)?.remove();
  const textContent = `location.hash || location.replace(${JSON.stringify(`#${pairs}`)});`;
  page.head.append(Object.assign(page.createElement("script"), { id: OPENER, textContent }));
  page.title = title;
  return `<!doctype html>${page.documentElement.outerHTML}`;
}
