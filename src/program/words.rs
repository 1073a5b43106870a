//! Every word of the language: the checker reads its signatures here, and the editor its completions and help.

use crate::message::{Message, message};
use serde::Serialize;

pub(crate) const LOOKS: [&str; 8] = ["bird", "fish", "shark", "sheep", "dog", "falcon", "arrow", "starling"];
/// As a number, a colour is its index plus [`FIRST_COLOUR`]. From 0 to 1 lies a scale, and -1 is the species' own.
pub(crate) const COLOURS: [&str; 11] =
    ["red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "white", "grey", "black"];
pub(super) const FIRST_COLOUR: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum WordKind {
    Keyword,
    Function,
    Value,
    /// After `me.`.
    Own,
    /// After `other.`.
    Other,
    /// Inside `@species(...)`.
    Option,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Word {
    pub name: &'static str,
    pub kind: WordKind,
    /// A function's parameters, with those that may be left out in square brackets. Otherwise an example.
    pub usage: &'static str,
    pub help: Message,
}

/// A word as the checker knows it, without the help.
pub(super) struct Entry {
    pub name: &'static str,
    kind: WordKind,
    pub usage: &'static str,
}

macro_rules! words {
    ($($kind:ident { $($name:literal $usage:literal $help:expr;)+ })+) => {
        const ENTRIES: &[Entry] = &[$($(Entry { name: $name, kind: WordKind::$kind, usage: $usage },)+)+];

        pub(crate) fn words() -> Vec<Word> {
            let helps = [$($($help,)+)+];
            let word = |(&Entry { name, kind, usage }, help)| Word { name, kind, usage, help };
            ENTRIES.iter().zip(helps).map(word).collect()
        }
    };
}

words! {
    Keyword {
        "def" "def bird(me):" message!("word-def", "Starts a function: a species' rules, or a helper of your own.");
        "if" "if other.distance < 1:" message!("word-if", "Runs the lines under it only when this is true.");
        "elif" "elif other.distance < 3:" message!("word-elif", "Another test, for when those before it were false.");
        "else" "else:" message!("word-else", "Runs the lines under it when every test before it was false.");
        "for" "for other in neighbours():" message!("word-for", "Runs the lines under it once for each neighbour, or for each number of a range.");
        "in" "for i in range(3):" message!("word-in", "Says what a loop goes through.");
        "continue" "continue" message!("word-continue", "Skips to the loop's next turn.");
        "break" "break" message!("word-break", "Leaves the loop.");
        "return" "return value" message!("word-return", "Leaves the function. A helper gives back the value.");
        "pass" "pass" message!("word-pass", "Does nothing. It fills a block that is still empty.");
        "and" "a and b" message!("word-and", "True when both are true.");
        "or" "a or b" message!("word-or", "True when at least one is true.");
        "not" "not a" message!("word-not", "True when it is false.");
        "True" "True" message!("word-true", "Yes. It counts as 1 in a sum.");
        "False" "False" message!("word-false", "No. It counts as 0 in a sum.");
    }
    Function {
        "species" "species([count], [look], [colour], [speed], [sight], [view], [agility], [slowest], [most])" message!("word-species", "After @, above a function: makes a kind of animal, which runs that function at every step.");
        "slider" "slider(start, least, most, [step])" message!("word-slider", "A number with a control of its own. Write it at the top: gap = slider(1, 0, 5)");
        "steer" "steer(force, [label])" message!("word-steer", "Pushes the animal by a vector. The label names its arrow.");
        "neighbours" "neighbours([species], [within])" message!("word-neighbours", "All the animals in view: of its own species and within its sight, unless you say otherwise.");
        "nearest" "nearest(k, [species], [within])" message!("word-nearest", "The k nearest neighbours, nearest first.");
        "range" "range(start, [stop], [step])" message!("word-range", "Whole numbers for a loop: range(3) is 0, 1, 2.");
        "len" "len(animals)" message!("word-len", "How many there are, as in len(neighbours()).");
        "sum" "sum(values)" message!("word-sum", "Adds up, as in sum(other.offset for other in neighbours()).");
        "mean" "mean(values)" message!("word-mean", "The average, as in mean(other.velocity for other in neighbours()). Zero if there is nobody.");
        "min" "min(a, [b], [c], [d])" message!("word-min", "The smallest of some numbers, or of a value over neighbours.");
        "max" "max(a, [b], [c], [d])" message!("word-max", "The largest of some numbers, or of a value over neighbours.");
        "any" "any(values)" message!("word-any", "Whether it is true of at least one, as in any(other.ill for other in neighbours()).");
        "all" "all(values)" message!("word-all", "Whether it is true of every one.");
        "vector" "vector(x, y, [z])" message!("word-vector", "An arrow, with a direction and a length. Its parts are .x, .y and .z.");
        "length" "length(v)" message!("word-length", "How long a vector is.");
        "unit" "unit(v)" message!("word-unit", "The same direction, with length 1.");
        "limit" "limit(v, most)" message!("word-limit", "The vector, shortened if it is longer than this.");
        "dot" "dot(a, b)" message!("word-dot", "The dot product: above zero when two vectors point the same way.");
        "cross" "cross(a, b)" message!("word-cross", "The cross product, at right angles to both. It is zero in 2D.");
        "left" "left(v)" message!("word-left", "The vector turned a quarter turn to the left. In 3D the result is level.");
        "rotate" "rotate(v, angle, [axis])" message!("word-rotate", "Turns a vector to the left by an angle in radians, or in 3D about an axis.");
        "abs" "abs(x)" message!("word-abs", "The number without its minus sign.");
        "clamp" "clamp(x, least, most)" message!("word-clamp", "The number, kept between two limits.");
        "floor" "floor(x)" message!("word-floor", "Rounds down to a whole number.");
        "sqrt" "sqrt(x)" message!("word-sqrt", "The square root.");
        "exp" "exp(x)" message!("word-exp", "e to the power x.");
        "log" "log(x)" message!("word-log", "The natural logarithm.");
        "sin" "sin(angle)" message!("word-sin", "The sine of an angle in radians.");
        "cos" "cos(angle)" message!("word-cos", "The cosine of an angle in radians.");
        "tan" "tan(angle)" message!("word-tan", "The tangent of an angle in radians.");
        "atan2" "atan2(y, x)" message!("word-atan2", "The angle of the arrow (x, y), from -pi to pi.");
        "random" "random()" message!("word-random", "A random number from 0 to 1.");
        "gauss" "gauss()" message!("word-gauss", "A random number on a bell curve, usually between -2 and 2.");
        "random_direction" "random_direction()" message!("word-random-direction", "A vector of length 1 that points any way.");
        "in_zone" "in_zone()" message!("word-in-zone", "Whether the animal is in a zone drawn on the picture.");
        "become" "become(species)" message!("word-become", "Changes the animal's species after this step. It keeps its memory.");
        "die" "die()" message!("word-die", "Removes the animal after this step.");
        "hatch" "hatch()" message!("word-hatch", "Makes a child beside the animal, with a copy of its memory.");
        "measure" "measure(name, value)" message!("word-measure", "Plots the mean of a value, over the animals that reach this line.");
        "histogram" "histogram(name, value, least, most)" message!("word-histogram", "Draws how a value is spread among the animals that reach this line.");
        "finish" "finish()" message!("word-finish", "Ends the run after this step, as at the end of a game.");
    }
    Value {
        "me" "me.velocity" message!("word-me", "This animal. Any name of your own after “me.” is its memory, which starts at zero.");
        "time" "time" message!("word-time", "Seconds since the run began.");
        "dt" "dt" message!("word-dt", "The length of one step, in seconds.");
        "middle" "middle" message!("word-middle", "The vector from the animal to the middle of the world.");
        "target" "target" message!("word-target", "The vector from the animal to the target. Zero if there is none.");
        "pointer" "pointer" message!("word-pointer", "The vector from the animal to the mouse or finger. Zero if it is away.");
        "pressed" "pressed" message!("word-pressed", "Whether the mouse or finger is pressing on the picture.");
        "obstacle" "obstacle" message!("word-obstacle", "The vector from the animal to the nearest obstacle. Zero if there is none.");
        "world" "world.x" message!("word-world", "The size of the world, as a vector.");
        "pi" "pi" message!("word-pi", "3.14159…, half a turn in radians.");
        "inf" "within=inf" message!("word-inf", "Infinity: larger than any number.");
    }
    Own {
        "position" "me.position" message!("word-position", "Where it is. It can be set in the animal's first step.");
        "velocity" "me.velocity" message!("word-velocity", "How far it moves in a second, as a vector. Setting it replaces steering.");
        "forward" "me.forward" message!("word-forward", "The way it faces, as a vector of length 1.");
        "speed" "me.speed" message!("word-speed", "How fast it goes.");
        "id" "me.id" message!("word-id", "Its own number, from 0.");
        "age" "me.age" message!("word-age", "Seconds since it was born: 0 in its first step.");
        "colour" "me.colour = \"red\"" message!("word-colour", "Its colour: a name, or a number from 0 to 1 on a scale.");
        "size" "me.size = 2" message!("word-size", "How large it is drawn. 1 is usual.");
        "roll" "me.roll = 0.5" message!("word-roll", "How far it is drawn banking, in radians.");
    }
    Other {
        "offset" "other.offset" message!("word-offset", "The vector from me to it, by the shortest way.");
        "distance" "other.distance" message!("word-distance", "How far it is from me.");
        "velocity" "other.velocity" message!("word-other-velocity", "How far it moves in a second, as a vector.");
        "forward" "other.forward" message!("word-forward", "The way it faces, as a vector of length 1.");
        "speed" "other.speed" message!("word-speed", "How fast it goes.");
        "id" "other.id" message!("word-id", "Its own number, from 0.");
        "age" "other.age" message!("word-age", "Seconds since it was born: 0 in its first step.");
    }
    Option {
        "count" "count=100" message!("word-count", "How many there are at the start.");
        "look" "look=\"fish\"" message!("word-look", "How they are drawn: bird, fish, shark, sheep, dog, falcon, arrow or starling.");
        "colour" "colour=\"blue\"" message!("word-species-colour", "The name of their colour.");
        "speed" "speed=6" message!("word-top-speed", "How fast they go when they steer.");
        "sight" "sight=5" message!("word-sight", "How far they see.");
        "view" "view=270" message!("word-view", "How wide they see, in degrees. 360 is all round.");
        "agility" "agility=9" message!("word-agility", "How quickly steering changes their velocity.");
        "slowest" "slowest=0" message!("word-slowest", "The lowest speed that steering can slow them to.");
        "most" "most=500" message!("word-most", "No more hatch while there are this many.");
    }
}

pub(super) fn names<'a>(kind: WordKind) -> impl Iterator<Item = &'a str> {
    ENTRIES.iter().filter(move |entry| entry.kind == kind).map(|entry| entry.name)
}

pub(super) fn is_keyword(word: &str) -> bool {
    names(WordKind::Keyword).any(|keyword| keyword == word)
}

pub(super) fn function(name: &str) -> Option<&'static Entry> {
    ENTRIES.iter().find(|entry| entry.kind == WordKind::Function && entry.name == name)
}

impl Entry {
    /// A function's parameters, each with whether it must be given.
    pub fn parameters(&self) -> Vec<(&'static str, bool)> {
        let written =
            self.usage[self.name.len()..].split(['(', ',', ' ', ')']).filter(|part| !part.is_empty());
        written.map(|part| (part.trim_matches(['[', ']']), !part.starts_with('['))).collect()
    }
}
