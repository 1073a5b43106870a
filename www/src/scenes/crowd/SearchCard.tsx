// The search view's sets, and the table that compares the heuristics.

import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { NodeState } from "../../../pkg/flurry";
import type { Player } from "../../core/player";
import type { Session } from "../../core/session";
import { decimal, fill, formatNumber, words } from "../../core/strings";
import { IconButton } from "../../ui/Icon";
import { Swatch } from "./Legend";
import { SEARCH } from "./palette";
import { SearchPlayer, searchReport } from "./search";

const TO_THE_END = "M4 6v12l7-6zM12 6v12l7-6zM21 6v12";

function Comparison({ session }: { session: Session }): VNode | null {
  const { text, params } = words.crowd;
  const report = searchReport.value;
  // In a lesson, the table would give the answers away.
  if (!report?.comparison.length || session.access.narrowed.value) return null;
  return (
    <form class="comparison">
      <table>
        <thead>
          <tr>
            <th>{params.heuristic.label}</th>
            <th>{text.expanded}</th>
            <th>{text.length}</th>
          </tr>
        </thead>
        <tbody>
          {report.comparison.map(({ heuristic, expanded, length }) => (
            <tr key={heuristic}>
              <td>
                <label>
                  <input
                    type="radio"
                    name="rival"
                    checked={session.get("heuristic") === heuristic}
                    onChange={() => session.setUnchecked("heuristic", heuristic)}
                  />{" "}
                  {params.heuristic.options?.[heuristic]}
                </label>
              </td>
              <td>{formatNumber(expanded)}</td>
              <td>{decimal(length.toFixed(2))}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="help">
        {report.state === "found" &&
          `${fill(text.routeLength, { length: decimal(report.length.toFixed(2)) })} `}
        {text.manhattan} {session.get("smoothing") === "on" && text.whyShorter}{" "}
        {Number(session.get("turn_penalty")) > 0 && text.whyMoreExpanded}
      </p>
    </form>
  );
}

export function SearchCard({ player }: { player: Player }): VNode | null {
  const { session } = player;
  const search = useMemo(() => new SearchPlayer(player), [player]);
  useEffect(() => search.begin(), [search]);
  const { text } = words.crowd;
  const report = searchReport.value;
  if (!report) return null;
  if (report.state !== "searching" && report.state !== "found") {
    return (
      <p class="card note" role="status">
        {text[report.state]}
      </p>
    );
  }
  return (
    <section class="card note search" aria-label={text.search}>
      <div class="line">
        <IconButton
          icon={TO_THE_END}
          label={text.finishSearch}
          onClick={() => search.step(Number.MAX_SAFE_INTEGER)}
        />
        <div class="sets">
          <Swatch
            colour={SEARCH[NodeState.Open]}
            label={fill(text.open, { count: formatNumber(report.open) })}
          />
          <Swatch
            colour={SEARCH[NodeState.Closed]}
            label={fill(text.closed, { count: formatNumber(report.closed) })}
          />
        </div>
      </div>
      <Comparison session={session} />
    </section>
  );
}
