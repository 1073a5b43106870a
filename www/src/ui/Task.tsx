import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Session } from "../core/session";
import { page } from "../core/strings";

/** The title and the task of a teacher's link. Both are only ever text. */
export function Task({ session }: { session: Session }): VNode | null {
  const [title, task] = [session.framing("title"), session.framing("task")];
  useEffect(() => {
    document.title = title ? `${title} · Flurry` : "Flurry";
  }, [title]);
  if (!title && !task) return null;
  return (
    <section class="task" aria-label={page("task")}>
      {title && <h2 dir="auto">{title}</h2>}
      {task && <p dir="auto">{task}</p>}
    </section>
  );
}
