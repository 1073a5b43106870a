// The page's frame: which regions show, and in what shape. layout.css places them.

import { useComputed, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { dragging } from "../core/files";
import { FORMS, formOf } from "../core/form";
import { type PendingPlan, pendingPlan } from "../core/plans";
import type { Player } from "../core/player";
import type { Session } from "../core/session";
import { declaredWords, page, words } from "../core/strings";
import { sceneModules } from "../scenes";
import { Dialogs } from "./Dialogs";
import { featuredMeasures } from "./featured";
import { IdleReturn } from "./IdleReturn";
import { lazy } from "./Lazy";
import { Measures } from "./Measures";
import { Notices } from "./Notices";
import { hasPanel, Panel } from "./Panel";
import { Slot } from "./Slots";
import { StageView } from "./StageView";
import { openSections } from "./sections";
import { isBroad, isNarrow, isSmall, isUpright } from "./shape";
import { isPanelHidden, type Stage } from "./state";
import { TopBar } from "./TopBar";
import { Watching } from "./Watching";
import { isWelcome, Welcome } from "./Welcome";

const PlanView = lazy<{ session: Session; plan: PendingPlan }>(() => import("../plan/PlanView"));

/** What explains the picture in words and numbers. */
function Cards({ player }: { player: Player }): VNode | null {
  const Own = sceneModules[player.session.description.value.scene].Cards;
  return Own ? (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do
    <div class="cards" tabIndex={0}>
      <Own player={player} />
    </div>
  ) : null;
}

export function App(stage: Stage): VNode {
  const { player } = stage;
  const { session, readings } = player;
  const ui = useComputed(() => formOf(session)).value;
  const isFigure = ui === "figure";
  const isOpen = (place: "beside" | "over"): boolean => !isFigure && openSections(session, place).length > 0;
  const [hasSection, isCovered] = [isOpen("beside"), isOpen("over")];
  const isWelcoming = isWelcome(session);
  const isSky = isWelcoming && isUpright.value;
  const isBare = isPanelHidden.value && !isCovered;
  const showsPanel = hasPanel(session) && !isSky;
  const cards = !isFigure && !isCovered && <Cards player={player} />;
  const isBelowPanel = showsPanel && (!hasSection || isBroad.value);
  const cardsAreAside = isSmall.value && (showsPanel || hasSection);

  useLayoutEffect(() => {
    document.documentElement.dataset.ui = ui ?? "full";
  }, [ui]);
  useSignalEffect(() => {
    const { scene, preset } = session.description.value;
    declaredWords.value = words[scene].presets[preset].declared;
    readings.usual.value = featuredMeasures(session).join();
  });
  const [askedUi, background] = [session.framing("ui"), session.framing("background")];
  useEffect(() => {
    if (askedUi && !ui)
      session.notify(page("badChoice", { given: askedUi, name: "ui", known: FORMS.join(", ") }));
    if (background && background !== "plain")
      session.notify(page("badChoice", { given: background, name: "background", known: "plain" }));
  }, [askedUi, background]);
  const title = session.framing("title");
  useEffect(() => {
    document.title = title ? `${title} · Flurry` : "Flurry";
  }, [title]);

  const classes = {
    upright: isUpright.value,
    narrow: isNarrow.value,
    small: isSmall.value,
    broad: isBroad.value,
    "with-panel": showsPanel && !isBare,
    "with-section": hasSection && !isBare,
    "with-editor": session.framing("editor") !== undefined,
    covered: isCovered,
  };
  const names = Object.entries(classes).flatMap(([name, isOn]) => (isOn ? name : []));
  return (
    <div class={`frame ${names.join(" ")}`}>
      <StageView {...stage} isCovered={isCovered} isWelcoming={isWelcoming} />
      {!isFigure && !isBare && <TopBar session={session} />}
      {isCovered && <Slot player={player} place="over" />}
      <Notices session={session} />
      <div class="columns" hidden={isBare || !(showsPanel || hasSection || isSky)}>
        {cardsAreAside && !showsPanel && cards}
        {hasSection && <Slot player={player} place="beside" />}
        {isSky && <Welcome session={session} />}
        {showsPanel && (
          <Panel player={player}>
            {isWelcoming && <Welcome session={session} />}
            {cardsAreAside && cards}
          </Panel>
        )}
      </div>
      <div
        class={isBelowPanel || isUpright.value ? "readings" : "readings strip"}
        hidden={isBare || isSky || isCovered}
      >
        {!cardsAreAside && cards}
        <Measures player={player} />
      </div>
      {!ui && <Dialogs {...stage} />}
      {!ui && <Watching {...stage} />}
      {pendingPlan.value && <PlanView session={session} plan={pendingPlan.value} />}
      {ui === "kiosk" && <IdleReturn {...stage} />}
      {dragging.value && <div class="drop">{page("dropHere")}</div>}
    </div>
  );
}
