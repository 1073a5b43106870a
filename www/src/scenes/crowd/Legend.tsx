import type { VNode } from "preact";
import type { Session } from "../../core/session";
import { fill, formatNumber, words } from "../../core/strings";
import { CLOTHES, FLAWS, GRAPH, HEAT, REGIONS } from "./palette";
import { MOST_NODES } from "./tiles";

export function Swatch({ colour, label }: { colour: string; label: string }): VNode {
  return (
    <span class="swatch">
      <i style={{ background: colour }} />
      {label}
    </span>
  );
}

/** Who wears which colour, in a crowd that is not all adults. */
export function BodyLegend({ session }: { session: Session }): VNode | null {
  const { text } = words.crowd;
  const [children, wheelchairs] = (["children", "wheelchairs"] as const).map(
    (name) => Number(session.get(name)) > 0,
  );
  if (!children && !wheelchairs) return null;
  return (
    <p class="legend">
      <Swatch colour={CLOTHES[0]} label={text.adults} />
      {children && <Swatch colour={CLOTHES[7]} label={text.children} />}
      {wheelchairs && <Swatch colour={CLOTHES[8]} label={text.wheelchairs} />}
    </p>
  );
}

/** What the colours on the floor mean. */
export function Legend({ session }: { session: Session }): VNode | null {
  const { terrain } = session.description.value;
  const { text } = words.crowd;
  const show = String(session.get("show"));
  if (!terrain || show === "none" || show === "route") return null;
  if (terrain.nodes > MOST_NODES) return <p class="legend">{text.tooManyNodes}</p>;
  if (show === "density") {
    return (
      <p class="legend">
        {text.densityLegend}
        <span class="heat" style={{ "--ramp": `linear-gradient(to right, ${HEAT})` }}>
          {HEAT.map((colour, density) => (
            <span key={colour}>{density}</span>
          ))}
        </span>
      </p>
    );
  }
  const [nodes, regions] = [terrain.nodes, terrain.regions].map(formatNumber);
  const spacing = Number(terrain.spacing.toFixed(3));
  const flaws = Object.values(FLAWS).map(({ name, colour }, flaw) => [
    colour,
    `${text[name]}: ${formatNumber(terrain.flaws[flaw])}`,
  ]);
  const entries = {
    graph: [[GRAPH, fill(text.graphLegend, { nodes, spacing })]],
    regions: [[REGIONS[0], fill(text.regionsLegend, { regions })]],
    flaws: terrain.flaws.some(Boolean) ? flaws : [["transparent", text.noFlaws]],
  }[show];
  if (!entries) return null;
  return (
    <p class="legend">
      {entries.map(([colour, label]) => (
        <Swatch key={label} colour={colour} label={label} />
      ))}
    </p>
  );
}
