// The keys, and how to use the page with no network.

import type { VNode } from "preact";
import { ManualButton } from "../../manual/ManualButton";
import { IS_SINGLE_FILE, worksOffline } from "../../offline/register";
import { SHORTCUTS, shortcutsOn } from "../shortcuts";
import { showDialog } from "../state";
import { SingleFile } from "./SingleFile";
import { text } from "./words";

function Keys({ title, rows }: { title: string; rows: [keys: string[], action: string][] }): VNode {
  return (
    <section>
      <h3>{title}</h3>
      <dl class="keys">
        {rows.map(([keys, action]) => (
          <div key={action}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{action}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function keycaps(keys: string): string[] {
  if (keys.length > 2) return [`${keys[0]}–${keys.at(-1)}`];
  return [...keys].map((key) => (key === " " ? text.keys.space : key.toUpperCase()));
}

export default function Help(): VNode {
  const { keys, actions } = text;
  const anywhere = (Object.keys(SHORTCUTS) as (keyof typeof SHORTCUTS)[]).map((name): [string[], string] => [
    keycaps(SHORTCUTS[name][0]),
    actions[name],
  ]);
  const isOn = shortcutsOn.current.value;
  return (
    <div class="sheet">
      <Keys title={text.anywhere} rows={[...anywhere, [["Ctrl+Z"], actions.undo]]} />
      <label class="option">
        <input type="checkbox" checked={isOn} onChange={() => shortcutsOn.save(!isOn)} />
        {text.useShortcuts}
      </label>
      <Keys
        title={text.inPicture}
        rows={[
          [[keys.arrows], actions.cursor],
          [[keys.enter], actions.press],
          [[`${keys.shift}+${keys.enter}`], actions.latch],
          [[`${keys.shift}+${keys.arrows}`], actions.view],
          [["+", "−"], actions.zoom],
        ]}
      />
      <h3>{text.offline}</h3>
      <p role="status">{worksOffline.value ? text.isOffline : text.notOffline}</p>
      <div class="buttons">
        {!IS_SINGLE_FILE && <SingleFile />}
        <button type="button" class="button" onClick={() => showDialog("device")}>
          {text.testDevice}
        </button>
        <ManualButton start="page" />
      </div>
    </div>
  );
}
