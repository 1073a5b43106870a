// A lesson's Markdown, which may be a stranger's. It becomes elements of a fixed few kinds and never HTML,
// so it can run no script. Pictures are blocks of their own, so it fetches nothing.

import { Marked, type MarkedToken, type Token, type Tokens } from "marked";
import { type ComponentChildren, h, type VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import temml from "temml";

interface Equation {
  type: "equation";
  raw: string;
  tex: string;
  displayMode: boolean;
}

/** As in Pandoc, "$5 or $10" is no equation. */
const EQUATION = /^(?:\$\$([^$]+)\$\$|\$(?!\s)([^$]*[^$\s])\$(?!\d))/;

const markdown = new Marked({
  // HTML stays text.
  tokenizer: { html: () => undefined, tag: () => undefined },
  extensions: [
    {
      name: "equation",
      level: "inline",
      start: (source) => source.indexOf("$"),
      tokenizer(source): Equation | undefined {
        const [raw, display, inline] = EQUATION.exec(source) ?? [];
        return raw
          ? { type: "equation", raw, tex: display ?? inline, displayMode: Boolean(display) }
          : undefined;
      },
    },
  ],
});

/** Keeps a line from breaking before a sign that French sets off by a space, or between a number and its unit. */
export function unbroken(text: string): string {
  return text.replace(/ (?=[:;?!»%])|(?<=«) |(?<=\d) (?=(?:s|m|u|mg|m\/s|\d{3})\b)/g, "\u00a0");
}

function character(entity: string): string {
  return new DOMParser().parseFromString(entity, "text/html").body.textContent || entity;
}

function MathML({ tex, displayMode }: Equation): VNode {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const holder = element.current as HTMLElement;
    holder.classList.remove("bad-equation");
    try {
      temml.render(tex, holder, { displayMode, throwOnError: true, maxSize: [10, 100] });
    } catch {
      holder.textContent = tex;
      holder.classList.add("bad-equation");
    }
  }, [tex, displayMode]);
  return <span ref={element} />;
}

function row(tag: "th" | "td", cells: Tokens.TableCell[]): VNode {
  return h("tr", null, ...cells.map(({ tokens }) => h(tag, null, ...show(tokens))));
}

function show(tokens: Token[]): ComponentChildren[] {
  return (tokens as (MarkedToken | Equation)[]).map((token): ComponentChildren => {
    switch (token.type) {
      case "text":
        return token.tokens ? show(token.tokens) : unbroken(token.text.replace(/&#?\w+;/g, character));
      case "paragraph":
        return <p>{show(token.tokens)}</p>;
      case "heading":
        return h(`h${Math.max(token.depth, 2)}`, null, ...show(token.tokens));
      case "strong":
      case "em":
      case "del":
      case "blockquote":
        return h(token.type, null, ...show(token.tokens));
      case "br":
      case "hr":
        return h(token.type, null);
      case "codespan":
        return <code>{token.text}</code>;
      case "code":
        return <pre>{token.text}</pre>;
      case "list": {
        const items = token.items.map(({ tokens }) => h("li", null, ...show(tokens)));
        return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
      }
      case "table":
        return (
          <table>
            <thead>{row("th", token.header)}</thead>
            <tbody>{token.rows.map((cells) => row("td", cells))}</tbody>
          </table>
        );
      case "link":
        if (!/^(https?:\/\/|#)/i.test(token.href)) return show(token.tokens);
        return (
          <a href={token.href} target="_blank" rel="noreferrer">
            {show(token.tokens)}
          </a>
        );
      case "equation":
        return <MathML {...token} />;
      case "image":
      case "escape":
        return token.text;
      case "space":
      case "def":
        return null;
      default:
        return token.raw;
    }
  });
}

interface Props {
  text: string;
  id?: string;
  /** One line, such as a choice, in which "1." starts no list. */
  inline?: boolean;
}

export function Prose({ text, id, inline }: Props): VNode {
  const content = useMemo(() => {
    try {
      return show(inline ? markdown.Lexer.lexInline(text, markdown.defaults) : markdown.lexer(text));
    } catch {
      // Thousands of nested quotations overflow the stack.
      return text;
    }
  }, [text, inline]);
  const Tag = inline ? "span" : "div";
  return (
    <Tag class="prose" id={id}>
      {content}
    </Tag>
  );
}
