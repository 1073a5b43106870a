import type { Attributes, ComponentType, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { page } from "../core/strings";

/** A component whose code is fetched when it is first shown. `waiting` holds its place meanwhile. */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  waiting: (props: Props) => VNode | null = () => null,
): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return (props) => {
    const [outcome, settle] = useState<Error | "loaded">();
    useEffect(() => {
      if (outcome) return;
      load().then((module) => {
        Loaded = module.default;
        settle("loaded");
      }, settle);
    }, [outcome]);
    if (Loaded) return <Loaded {...(props as Props & Attributes)} />;
    if (!(outcome instanceof Error)) return waiting(props);
    return (
      <p class="about" role="alert">
        {page("noPart")}{" "}
        <button type="button" class="button" onClick={() => location.reload()}>
          {page("reload")}
        </button>
      </p>
    );
  };
}
