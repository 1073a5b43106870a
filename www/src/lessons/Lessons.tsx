// The lessons' section: the list, or a view of the lesson that the link names or holds.

import { useComputed } from "@preact/signals";
import type { ComponentType, VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Lesson, LessonReading } from "../../pkg/flurry";
import { language } from "../core/language";
import type { Player } from "../core/player";
import { fill, page } from "../core/strings";
import { lazy } from "../ui/Lazy";
import { draftOf, drafts } from "./drafts";
import { LessonView } from "./LessonView";
import { List } from "./List";
import { builtIn, faultInWords, readText } from "./library";
import { isPupil, LIST, OWN } from "./navigation";
import { Presenter } from "./Presenter";
import { text } from "./words";
import { PREVIEW } from "./work";
import "./lessons.css";

const waiting = (): VNode => <progress aria-label={page("loading")} />;
const ClassView = lazy(() => import("../class/ClassView"), waiting);
const Received = lazy(() => import("../class/Received"));
const Editor = lazy(() => import("./edit/Editor"), waiting);

/** The teacher's views, by the link's `lesson_view`. Each gets the guide and the answers, if the device has them. */
const VIEWS = new Map<string, ComponentType<{ player: Player; lesson: Lesson }>>([
  ["present", Presenter],
  ["class", ClassView],
  ["pool", ClassView],
]);

interface Loaded {
  all: Lesson[];
  source?: string;
  own?: LessonReading;
}

function useLessons(source: string | undefined): Loaded | Error | undefined {
  const [loaded, setLoaded] = useState<Loaded | Error>();
  useEffect(() => {
    let isWanted = true;
    const settle = (outcome: Loaded | Error): void => void (isWanted && setLoaded(outcome));
    Promise.all([builtIn(language.peek()), source ? readText(source) : undefined]).then(
      ([all, own]) => settle({ all, source, own }),
      settle,
    );
    return () => {
      isWanted = false;
    };
  }, [language.value, source]);
  return loaded instanceof Error || loaded?.source === source ? loaded : undefined;
}

function Opened({ player, lesson, view }: { player: Player; lesson: Lesson; view: string }): VNode {
  const isTeacher = !useComputed(() => isPupil(player.session)).value;
  const draft = useMemo(() => (isTeacher ? draftOf(lesson) : undefined), [lesson, isTeacher]);
  const previewed = useMemo(() => ({ ...lesson, id: PREVIEW }), [lesson]);
  const View = isTeacher ? VIEWS.get(view) : undefined;
  if (View) return <View player={player} lesson={draft?.lesson ?? lesson} />;
  return (
    <LessonView
      player={player}
      lesson={view === "preview" ? previewed : (draft?.lesson ?? lesson)}
      draft={draft?.name}
    />
  );
}

export default function Lessons({ player }: { player: Player }): VNode {
  const { session } = player;
  const name = useComputed(() => session.framing("lesson") ?? LIST).value;
  const view = useComputed(() => session.framing("lesson_view") ?? "").value;
  const handIn = useComputed(() => session.framing("handin")).value;
  const loaded = useLessons(useComputed(() => session.framing("lesson_text")).value);
  useLayoutEffect(() => void document.querySelector(".lesson > .content")?.scrollTo(0, 0), [name, view]);
  if (view === "edit" && Object.hasOwn(drafts.current.value, name))
    return <Editor key={name} session={session} name={name} />;
  if (loaded instanceof Error) return <p role="alert">{page("noPart")}</p>;
  if (!loaded) return waiting();
  const { all, own } = loaded;
  const faults = name === OWN ? (own?.faults ?? []) : [];
  const lesson = name === OWN ? own?.lesson : all.find(({ id }) => id === name.replaceAll("_", "-"));
  if (lesson && faults.length === 0) return <Opened player={player} lesson={lesson} view={view} />;
  return (
    <>
      {handIn && <Received session={session} json={handIn} />}
      {name !== LIST && (
        <div role="alert" class="faults">
          <p>
            {faults.length > 0
              ? text.faulty
              : fill(view === "edit" ? text.draftElsewhere : text.unknown, { name })}
          </p>
          {faults.map((fault, index) => (
            <p key={index}>{faultInWords(fault)}</p>
          ))}
        </div>
      )}
      <List
        session={session}
        all={all}
        linked={
          own?.faults.length === 0 && (isPupil(session) || !draftOf(own.lesson)) ? own.lesson : undefined
        }
      />
    </>
  );
}
