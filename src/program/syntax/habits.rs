//! Answers to what people bring from other languages, and from the rest of Python.

use super::tokens::Kind;
use crate::message::{Message, message};

/// What to write for a symbol or a word that has a plain counterpart here.
const COUNTERPARTS: &[(&[&str], &str)] = &[
    (&["&&", "&"], "and"),
    (&["||", "|"], "or"),
    (&["!"], "not"),
    (&["===", "is"], "=="),
    (&["!==", "<>"], "!="),
    (&["=>"], ">="),
    (&["=<"], "<="),
    (&[":="], "="),
    (&["++"], "+= 1"),
    (&["^", "pow"], "**"),
    (&["²"], "** 2"),
    (&["°", "radians"], "* pi / 180"),
    (&["?"], "a if condition else b"),
    (&["true"], "True"),
    (&["false"], "False"),
    (&["this", "self"], "me"),
    (&["function", "func", "void", "lambda"], "def"),
    (&["elseif", "elsif"], "elif"),
    (&["of"], "in"),
    (&["Infinity"], "inf"),
    (&["createVector", "PVector", "Vector2", "Vector3", "vec", "vec2", "vec3"], "vector"),
    (&["normalize", "normalise", "normalized"], "unit"),
    (&["mag", "magnitude", "norm"], "length"),
    (&["average", "avg"], "mean"),
    (&["constrain"], "clamp"),
    (&["int"], "floor"),
    (&["ln"], "log"),
    (&["rand", "randint", "uniform"], "random()"),
    (&["dist", "distance"], "other.distance"),
    (&["mouse", "mouseX", "mouseY"], "pointer"),
    (&["width"], "world.x"),
    (&["height"], "world.y"),
    (&["boids", "others", "flock"], "neighbours()"),
    (&["applyForce", "apply_force"], "steer"),
];

pub(in crate::program) fn foreign_word(word: &str) -> Option<Message> {
    Some(match word {
        "while" | "do" | "repeat" => message!(
            "program-no-while",
            "There is no “{word}”: your function already runs again at every step. Use “if” to test something, or “for i in range(10):” to repeat.",
            word
        ),
        "import" | "from" | "math" | "Math" | "np" | "numpy" => message!(
            "program-no-import",
            "You need no “{word}”. Words such as sqrt, sin, pi and random are ready to use on their own.",
            word
        ),
        "var" | "let" | "const" | "float" | "new" => message!(
            "program-no-declaration",
            "Python needs no “{word}” here. Leave it out, as in: total = 0",
            word
        ),
        "global" | "nonlocal" => message!(
            "program-no-global",
            "An animal can change only itself. To keep a value from step to step, put it in its memory, as in: me.score += 1"
        ),
        "class" => message!(
            "program-no-class",
            "There are no classes. A kind of animal is a function with @species() on the line above it."
        ),
        "print" | "console" => message!(
            "program-no-print",
            "There is no “{word}”. Select an animal to see its values beside the lines, or plot one with measure(\"name\", value).",
            word
        ),
        "None" | "null" | "undefined" => message!(
            "program-no-none",
            "There is no “{word}”. Start with 0 for a number, or vector(0, 0) for a vector.",
            word
        ),
        "try" | "except" | "with" | "del" | "assert" | "yield" | "switch" | "match" | "then" | "end" => {
            message!(
                "program-no-such-statement",
                "There is no “{word}” in this small Python. Leave it out.",
                word
            )
        }
        _ => {
            let (_, instead) = COUNTERPARTS.iter().find(|(foreign, _)| foreign.contains(&word))?;
            message!(
                "program-write-instead",
                "Write “{instead}” here, instead of “{word}”.",
                instead = *instead,
                word
            )
        }
    })
}

pub(super) fn foreign_token(kind: Kind) -> Option<Message> {
    match kind {
        Kind::Symbol("{" | "}") => Some(message!(
            "program-no-braces",
            "Python has no curly brackets round a block. End the line before it with “:”, and indent the block."
        )),
        Kind::Symbol("//" | "/*") => Some(message!(
            "program-no-slashes",
            "A comment starts with #. To divide and round down, write floor(a / b)."
        )),
        Kind::Symbol("[") => Some(no_lists()),
        Kind::Symbol(word) | Kind::Word(word) => foreign_word(word),
        _ => None,
    }
}

pub(super) fn no_lists() -> Message {
    message!(
        "program-no-lists",
        "There are no lists. Write vector(1, 0) for a pair of numbers, v.x for a part of one, and “for other in nearest(1):” for the nearest animal."
    )
}
