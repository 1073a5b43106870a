// The works behind each model, as BibTeX's fields. docs/bibliography.md says what Flurry takes from each.

export interface Work {
  kind: "article" | "incollection" | "inproceedings" | "mastersthesis" | "misc";
  /** Each as "Family, I.", or "others". */
  authors: string[];
  year?: number;
  title: string;
  /** The journal, the book or the school. */
  within?: string;
  volume?: number;
  number?: number;
  pages?: string;
  doi?: string;
  url?: string;
}

const NOLLET: Work = {
  kind: "mastersthesis",
  authors: ["Nollet, A."],
  year: 2023,
  title: "Étude d’un phénomène émergent au sein d’un système multi-agents : le flocking des boïds",
  within: "Université de Lille",
};

const CAVAGNA: Work = {
  kind: "article",
  authors: ["Cavagna, A.", "others"],
  year: 2010,
  title: "Scale-free correlations in starling flocks",
  within: "Proceedings of the National Academy of Sciences",
  volume: 107,
  number: 26,
  pages: "11865–11870",
  doi: "10.1073/pnas.1005766107",
};

const TORDEUX: Work = {
  kind: "incollection",
  authors: ["Tordeux, A.", "Chraibi, M.", "Seyfried, A."],
  year: 2016,
  title: "Collision-free speed model for pedestrian dynamics",
  within: "Traffic and Granular Flow ’15",
  pages: "225–232",
  doi: "10.1007/978-3-319-33482-0_29",
};

/** By the name of a page in www/about. */
export const WORKS: Record<string, Work[]> = {
  "flock-reynolds": [
    {
      kind: "article",
      authors: ["Reynolds, C. W."],
      year: 1987,
      title: "Flocks, herds, and schools: a distributed behavioral model",
      within: "Computer Graphics",
      volume: 21,
      number: 4,
      pages: "25–34",
      doi: "10.1145/37402.37406",
    },
    NOLLET,
  ],
  "flock-vicsek": [
    {
      kind: "article",
      authors: ["Vicsek, T.", "Czirók, A.", "Ben-Jacob, E.", "Cohen, I.", "Shochet, O."],
      year: 1995,
      title: "Novel type of phase transition in a system of self-driven particles",
      within: "Physical Review Letters",
      volume: 75,
      number: 6,
      pages: "1226–1229",
      doi: "10.1103/PhysRevLett.75.1226",
    },
  ],
  "flock-couzin": [
    {
      kind: "article",
      authors: ["Couzin, I. D.", "Krause, J.", "James, R.", "Ruxton, G. D.", "Franks, N. R."],
      year: 2002,
      title: "Collective memory and spatial sorting in animal groups",
      within: "Journal of Theoretical Biology",
      volume: 218,
      number: 1,
      pages: "1–11",
      doi: "10.1006/jtbi.2002.3065",
    },
  ],
  "flock-distances": [
    {
      kind: "article",
      authors: ["Quera, V.", "Beltran, F. S.", "Dolado, R."],
      year: 2010,
      title: "Flocking behaviour: agent-based simulation and hierarchical leadership",
      within: "Journal of Artificial Societies and Social Simulation",
      volume: 13,
      number: 2,
    },
    NOLLET,
  ],
  "flock-troop": [
    {
      kind: "article",
      authors: ["Mu’min, S.", "Hariadi, M.", "Nugroho, S. M. S."],
      year: 2015,
      title:
        "Pergerakan otonom pasukan berbasis algoritma boids menggunakan metode particle swarm optimization",
      within: "Journal of Animation and Games Studies",
      volume: 1,
      number: 1,
    },
  ],
  "flock-prey": [
    {
      kind: "article",
      authors: ["Durve, M.", "Peruani, F.", "Celani, A."],
      year: 2020,
      title: "Learning to flock through reinforcement",
      within: "Physical Review E",
      volume: 102,
      number: 1,
      pages: "012601",
      doi: "10.1103/PhysRevE.102.012601",
    },
    {
      kind: "inproceedings",
      authors: ["Hahn, C.", "Phan, T.", "Gabor, T.", "Belzner, L.", "Linnhoff-Popien, C."],
      year: 2019,
      title: "Emergent escape-based flocking behavior using multi-agent reinforcement learning",
      within: "ALIFE 2019",
    },
  ],
  "flock-program": [],
  "flock-program-starlings": [
    {
      kind: "article",
      authors: ["Ballerini, M.", "others"],
      year: 2008,
      title: "Empirical investigation of starling flocks: a benchmark study in collective animal behaviour",
      within: "Animal Behaviour",
      volume: 76,
      number: 1,
      pages: "201–215",
      doi: "10.1016/j.anbehav.2008.02.004",
    },
    CAVAGNA,
  ],
  "flock-tracks": [CAVAGNA],
  "crowd-speed": [TORDEUX],
  "crowd-speed-1": [TORDEUX],
  "crowd-forces": [
    {
      kind: "article",
      authors: ["Helbing, D.", "Farkas, I.", "Vicsek, T."],
      year: 2000,
      title: "Simulating dynamical features of escape panic",
      within: "Nature",
      volume: 407,
      pages: "487–490",
      doi: "10.1038/35035023",
    },
  ],
  snow: [{ kind: "misc", authors: ["Hirïnkael"], year: 2004, title: "Un flocon dans la tempête !" }],
};
