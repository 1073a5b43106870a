//! Random programs that are correct, and use every form of the language.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// `N` stands for a number, `V` for a vector, `T` for a truth, `G` for a group, and `A` for an animal.
const NUMBERS: &[&str] = &[
    "(N + N)",
    "(N - N)",
    "(N * N)",
    "(N / N)",
    "(N % N)",
    "(N ** 3)",
    "(N ** N)",
    "(-N)",
    "(N if T else N)",
    "T",
    "length(V)",
    "dot(V, V)",
    "V.x",
    "V.z",
    "abs(N)",
    "floor(N)",
    "min(N, N)",
    "max(N, N)",
    "clamp(N, N, N)",
    "sqrt(N)",
    "exp(N)",
    "log(N)",
    "sin(N)",
    "cos(N)",
    "tan(N)",
    "atan2(N, N)",
    "H",
];
const VECTORS: &[&str] = &[
    "(V + V)",
    "(V - V)",
    "(V * N)",
    "(N * V)",
    "(V / N)",
    "(-V)",
    "(V if T else V)",
    "vector(N, N, N)",
    "unit(V)",
    "limit(V, N)",
    "cross(V, V)",
    "left(V)",
    "rotate(V, N, V)",
];
const TRUTHS: &[&str] = &[
    "(N < N)",
    "(N <= N)",
    "(N > N)",
    "(N >= N < N)",
    "(N == N)",
    "(N != N)",
    "(T and T)",
    "(T or N)",
    "(not T)",
];
const PLAIN_NUMBERS: &[&str] = &[
    "0", "1", "2.5", "0.3", "x", "y", "x", "y", "gap", "dt", "time", "A.m", "A.n", "A.speed", "A.id",
    "A.age", "random()", "gauss()",
];
const PLAIN_VECTORS: &[&str] = &[
    "u",
    "w",
    "u",
    "A.velocity",
    "A.forward",
    "A.kept",
    "middle",
    "target",
    "me.position",
    "random_direction()",
];
const PLAIN_TRUTHS: &[&str] =
    &["True", "False", "flag", "in_zone()", "(random() < 0.5)", "(A.id % 3 == 0)", "(x < y)"];
const GROUPS: &[&str] = &[
    "neighbours()",
    "neighbours()",
    "neighbours(within=gap)",
    "neighbours(ants, within=7)",
    "neighbours(bees)",
    "nearest(3)",
    "nearest(1, bees, within=inf)",
    "nearest(40, ants, within=12)",
];
const SIMPLE: &[&str] = &[
    "x = N",
    "y += N",
    "x -= N",
    "y *= N",
    "u = V",
    "w += V",
    "u -= V",
    "u.y = N",
    "flag = T",
    "flag = N",
    "me.m = N",
    "me.n += N",
    "me.kept += V",
    "me.kept.x = N",
    "steer(V)",
    "steer(V)",
    "me.velocity = V",
];

struct Writer {
    rng: Xoshiro256PlusPlus,
    text: String,
    /// The name of the neighbour, inside a loop over some.
    other: Option<&'static str>,
    in_helper: bool,
    loops: usize,
}

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.random_range(..choices.len())]
    }

    fn fill(&mut self, pattern: &str, depth: u32) -> String {
        let mut filled = String::new();
        for (index, letter) in pattern.char_indices() {
            filled += &match letter {
                'N' | 'V' | 'T' if !pattern[index..].starts_with("True") => self.value(letter, depth),
                'A' => self.pick(&["me", self.other.unwrap_or("me")]).into(),
                'G' => self.pick(GROUPS).into(),
                'H' if self.in_helper || self.other.is_some() => self.fill("push(N)", depth),
                'H' => self.fill("helper(N, V)", depth),
                _ => letter.into(),
            };
        }
        filled
    }

    fn value(&mut self, kind: char, depth: u32) -> String {
        let [plain, compound, near, sums] = match kind {
            'N' => {
                [PLAIN_NUMBERS, NUMBERS, &["{}.distance"], &["sum(N", "mean(N", "min(N", "max(N", "len(N"]]
            }
            'V' => [PLAIN_VECTORS, VECTORS, &["{}.offset"], &["sum(V", "mean(V"]],
            _ => [PLAIN_TRUTHS, TRUTHS, &["({}.distance < 3)"], &["any(T", "all(T"]],
        };
        let pattern = match (self.rng.random_range(0..10), self.other) {
            (0 | 1, Some(other)) => return near[0].replace("{}", other),
            (0, None) if depth > 0 => {
                let (variable, sum) = (if kind == 'V' { "each_v" } else { "each" }, self.pick(sums));
                let filter = self.pick(&["", " if T"]);
                self.other = Some(variable);
                let text = self.fill(&format!("{sum} for {variable} in G{filter})"), depth - 1);
                self.other = None;
                return text;
            }
            (2..7, _) if depth > 0 => self.pick(compound),
            _ => self.pick(plain),
        };
        self.fill(pattern, depth.saturating_sub(1))
    }

    fn line(&mut self, indent: usize, pattern: &str) {
        let line = self.fill(pattern, 2);
        self.text += &format!("{}{line}\n", "    ".repeat(indent));
    }

    fn block(&mut self, indent: usize, length: usize) {
        for _ in 0..length {
            let (inner, choice) =
                (self.rng.random_range(1..4), if indent < 4 { self.rng.random_range(0..12) } else { 99 });
            match choice {
                0 | 1 => {
                    for opener in &["if T:", "elif T:", "else:"][..self.rng.random_range(1..=3)] {
                        self.line(indent, opener);
                        self.block(indent + 1, inner.min(2));
                    }
                }
                2..=4 => {
                    let outside = self.other;
                    let is_range = outside.is_some() || choice == 2;
                    self.line(indent, if is_range { "for y in range(2):" } else { "for other in G:" });
                    (self.other, self.loops) =
                        (if is_range { outside } else { Some("other") }, self.loops + 1);
                    self.block(indent + 1, inner);
                    (self.other, self.loops) = (outside, self.loops - 1);
                }
                5 if indent > 1 => {
                    let leave = if self.in_helper { "return N" } else { "return" };
                    let jump = if self.loops > 0 { self.pick(&["continue", "break", leave]) } else { leave };
                    self.line(indent, "if T:");
                    self.line(indent + 1, jump);
                }
                _ => {
                    let pattern = self.pick(SIMPLE);
                    self.line(indent, pattern);
                }
            }
        }
    }
}

/// Its memory is the numbers `m`, `n` and `seen`, and the vector `kept`.
pub fn program(seed: u64) -> String {
    let text =
        "gap = slider(2, 0, 5)\ndef push(amount):\n    steer(me.forward * amount)\n    return random()\n"
            .into();
    let mut writer =
        Writer { rng: Xoshiro256PlusPlus::seed_from_u64(seed), text, other: None, in_helper: true, loops: 0 };
    writer.text += "def helper(x, u):\n    y = 1\n    w = u\n    flag = True\n";
    writer.block(1, 3);
    writer.line(1, "return N");
    writer.in_helper = false;
    for (name, counts) in [("ants", ["70", "150"]), ("bees", ["3", "40"])] {
        let (count, view, sight) =
            (writer.pick(&counts), writer.pick(&["360", "270", "100"]), writer.pick(&["2", "5", "16"]));
        writer.text +=
            &format!("@species(count={count}, view={view}, sight={sight}, speed=gap * 2)\ndef {name}(me):\n");
        writer.text +=
            "    x = me.m\n    y = me.id\n    u = me.kept\n    w = me.velocity\n    flag = False\n";
        writer.text += "    me.seen = u.x + u.y + u.z\n";
        writer.block(1, 6);
        writer.text += "    me.m = sin(x) + flag\n    me.n = me.n / 2 + y\n    me.kept = u / 2 + w\n";
    }
    writer.text
}
