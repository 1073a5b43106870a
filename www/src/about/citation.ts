// A reference as a line of text, and as a BibTeX entry.

import type { Work } from "./references";

const WITHIN = {
  article: "journal",
  incollection: "booktitle",
  inproceedings: "booktitle",
  mastersthesis: "school",
  misc: "howpublished",
};

export function plain({ authors, year, title, within, volume, number, pages, doi, url }: Work): string {
  const place = [within, volume && `${volume}${number ? `(${number})` : ""}`, pages].filter(Boolean);
  const who = authors.join(", ").replace(", others", " et al.") + (year ? ` (${year})` : "");
  const sentences = [who, title, place.join(", ")].filter(Boolean).map((own) => own.replace(/[^.!]$/, "$&."));
  return [...sentences, doi ? `https://doi.org/${doi}` : (url ?? "")].join(" ").trim();
}

export function bibtex({ kind, authors, within, pages, ...rest }: Work): string {
  const key = `${authors[0].split(",")[0]}${rest.year ?? ""}`.normalize("NFD").replace(/\W/g, "");
  const fields = {
    author: authors.join(" and "),
    ...rest,
    [WITHIN[kind]]: within,
    pages: pages?.replace("–", "--"),
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}}` : []));
  return `@${kind}{${key.toLowerCase()},\n${lines.join(",\n")}\n}`;
}
