// Choosing the language. The link wins, then the choice stored on this device, then the browser's.

import { computed, effect, untracked } from "@preact/signals";
import type { VNode } from "preact";
import { LANGUAGES, language, speak, spoken } from "../core/language";
import type { Session } from "../core/session";
import { stored } from "../core/storage";
import { page } from "../core/strings";

const chosen = stored<string>({
  name: "language",
  version: 1,
  fallback: "",
  read: (parsed) => LANGUAGES.find((code) => code === parsed),
  quiet: true,
});

/** Keeps the page in the right language. It settles when the first one can be shown. */
export function followLanguage(session: Session): Promise<void> {
  const asked = computed(() => session.framing("lang") ?? "");
  const follow = async (asked: string, usual: string): Promise<void> => {
    const code = spoken([asked, usual, ...navigator.languages]) ?? "en";
    await speak(code).catch(() => session.notify(page("noWords")));
    if (asked && !spoken([asked])) session.notify(page("noLanguage", { asked, known: LANGUAGES.join(", ") }));
  };
  return new Promise((settle) =>
    effect(() => {
      const wishes = [asked.value, chosen.current.value] as const;
      untracked(() => follow(...wishes).then(settle));
    }),
  );
}

/** A language's name for itself. */
function nameOf(code: string): string {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name.charAt(0).toLocaleUpperCase(code) + name.slice(1);
}

export function LanguageChoice({ session }: { session: Session }): VNode {
  const choose = (code: string): void => {
    session.frame({ lang: code });
    chosen.save(code);
  };
  return (
    <label class="line">
      <span>{page("language")}</span>
      <select value={language.value} onChange={(event) => choose(event.currentTarget.value)}>
        {LANGUAGES.map((code) => (
          <option key={code} value={code} lang={code}>
            {nameOf(code)}
          </option>
        ))}
      </select>
    </label>
  );
}
