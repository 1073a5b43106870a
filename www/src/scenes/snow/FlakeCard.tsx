// The forces on the followed flake, as numbers.

import type { VNode } from "preact";
import type { FlakeReport } from "../../../pkg/flurry";
import type { Session } from "../../core/session";
import { decimal, fill, formatNumber, words } from "../../core/strings";
import { ICONS, IconButton } from "../../ui/Icon";
import { FORCES } from "./close-up";
import { stopFollowing } from "./follow";
import { setting } from "./read";

const COLUMNS = ["forceSize", "forceRight", "forceUp", "forceNearer"];

export function FlakeCard({ session, flake }: { session: Session; flake: FlakeReport }): VNode {
  const { text } = words.snow;
  // The weight has three figures, and all else as many decimals.
  const decimals = Math.max(0, 2 - Math.floor(Math.log10(Math.hypot(...flake.weight))));
  const figure = (force: number): string =>
    decimal(Number(force.toFixed(decimals)).toFixed(decimals)).replace("-", "−");
  const title = fill(text.flakeTitle, { number: formatNumber(flake.number) });
  return (
    <section class="card flake-card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {setting(session, "count") > 1 && (
          <IconButton icon={ICONS.close} label={text.stopFollowing} onClick={() => stopFollowing(session)} />
        )}
      </header>
      <p>
        {fill(text.flakeFigures, {
          mass: formatNumber(flake.mass),
          speed: decimal(flake.airspeed.toFixed(2)),
        })}
      </p>
      <table>
        <thead>
          <tr>
            {["forceUnit", ...COLUMNS].map((column) => (
              <th key={column} scope="col">
                {text[column]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...FORCES, ["net", "transparent"] as const].map(([name, colour]) => (
            <tr key={name}>
              <th scope="row" style={{ borderColor: colour }}>
                {text[name]}
              </th>
              {[Math.hypot(...flake[name]), ...flake[name]].map((force, column) => (
                <td key={column}>{figure(force)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
