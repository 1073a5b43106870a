//! Every scene under random use. All choices come from the scenes' tables, so a new parameter, mark or
//! metric is covered with no change here. `FLURRY_SESSIONS=2000 cargo test random_use` tries more and larger.

use crate::params::{Kind, Param};
use crate::scene::{MarkKind, View};
use crate::space::Budget;
use crate::{Run, SCENES, Share};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

const USUAL_SESSIONS: u64 = 60;
const MOVES: usize = 40;
/// No call is near this slow, on a busy machine either. It turns a hang into a failure that names its cause.
const HANG: Duration = Duration::from_secs(300);

struct User {
    rng: Xoshiro256PlusPlus,
    /// Whether to spend the time for larger counts and finer bakes.
    is_thorough: bool,
    /// Is told of each call before it is made.
    diary: Sender<String>,
}

impl User {
    fn note(&self, call: String) {
        self.diary.send(call).expect("the test is listening");
    }

    /// Often an end of the range, and as often of any order of magnitude as evenly spread.
    fn value(&mut self, param: &Param) -> String {
        let (min, max) = match param.name {
            "count" => (param.min, if self.is_thorough { 2000.0 } else { 150.0 }),
            "spacing" if !self.is_thorough => (0.4, param.max),
            _ => (param.min, param.max),
        };
        let share = match self.rng.random_range(0..6) {
            _ if param.kind == Kind::Choice => return (*param.options.choose(&mut self.rng).unwrap()).into(),
            0 => 0.0,
            1 => 1.0,
            2 => libm::pow(10.0, self.rng.random_range(-4.0..0.0)),
            3 => libm::pow(10.0, self.rng.random_range(-50.0..0.0)),
            _ => self.rng.random(),
        };
        let value = (min + (max - min) * share).min(max);
        param.value(if param.kind == Kind::Number { value } else { value.round() }).to_string()
    }

    fn link(&mut self) -> String {
        let scene = SCENES.choose(&mut self.rng).unwrap();
        let preset = scene.presets.choose(&mut self.rng).unwrap();
        let mut link =
            format!("scene={}&preset={}&seed={}", scene.name, preset.name, self.rng.random::<u64>());
        let changed = *[0.05, 0.3, 1.0].choose(&mut self.rng).unwrap();
        for param in scene.params {
            if ["count", "spacing"].contains(&param.name) || self.rng.random_bool(changed) {
                link += &format!("&{}={}", param.name, self.value(param));
            }
        }
        link
    }

    /// Mostly inside the world, but also on its edges, of no size, or as far away as is allowed.
    fn mark(&mut self, kind: &MarkKind, size: [f32; 3]) -> String {
        let mut numbers: Vec<f32> = Vec::new();
        let is_wild = self.rng.random_bool(0.4);
        for index in 0..kind.numbers {
            let side = size[index % 2].min(1e5);
            let odd = [
                0.0,
                0.01,
                -1.0,
                side,
                1e5,
                -1e5,
                numbers.get(index.wrapping_sub(2)).copied().unwrap_or(1.0),
            ];
            numbers.push(match is_wild && self.rng.random() {
                true => *odd.choose(&mut self.rng).unwrap(),
                false if index >= 2 && self.rng.random() => self.rng.random_range(0..4) as f32,
                false => self.rng.random::<f32>() * side,
            });
        }
        numbers.iter().fold(kind.name.into(), |text, number| format!("{text} {number}"))
    }

    /// A formula that gives a vector, and often divides by zero or overflows on its way.
    fn vector(&mut self, depth: u32) -> String {
        let names = ["velocity", "centre", "nearest", "heading", "target", "predator", "middle", "random"];
        match self.rng.random_range(0..if depth == 0 { 1 } else { 5 }) {
            0 => (*names.choose(&mut self.rng).unwrap()).into(),
            1 => format!("({} - {})", self.vector(depth - 1), self.vector(depth - 1)),
            2 => format!("({} / {})", self.vector(depth - 1), self.number(depth - 1)),
            3 => format!("limit({}; {})", self.vector(depth - 1), self.number(depth - 1)),
            _ => format!("unit({})", self.vector(depth - 1)),
        }
    }

    fn number(&mut self, depth: u32) -> String {
        let plain = ["0", "(-1)", "0.00001", "99999", "neighbours", "time"];
        match self.rng.random_range(0..if depth == 0 { 1 } else { 4 }) {
            0 => (*plain.choose(&mut self.rng).unwrap()).into(),
            1 => format!("({} ^ {})", self.number(depth - 1), self.number(depth - 1)),
            2 => format!("sqrt({})", self.number(depth - 1)),
            _ => format!("length({})", self.vector(depth - 1)),
        }
    }

    fn open(&mut self) -> Run {
        let link = self.link();
        self.note(format!("open {link}"));
        Run::open(&link, None).0
    }

    fn make_move(&mut self, run: &mut Run) {
        let info = run.info();
        match self.rng.random_range(0..20) {
            0 => *run = self.open(),
            1 => {
                self.note("restart".into());
                run.restart();
            }
            2 if info.name == "flock" => {
                let formula = self.vector(3);
                self.note(format!("set formula {formula}"));
                assert_eq!(run.set("formula", &formula), None);
            }
            2..8 => {
                let param = info.params.choose(&mut self.rng).unwrap();
                let value = self.value(param);
                self.note(format!("set {} {value}", param.name));
                run.set(param.name, &value);
                assert_eq!(run.get(param.name).map(|value| value.to_string()), Some(value));
            }
            8..13 => {
                let (id, kind) = (self.rng.random_range(0..8), info.marks.choose(&mut self.rng).unwrap());
                let action = match self.rng.random_bool(0.85) {
                    true => format!("place {id} {}", self.mark(kind, run.scene().stage().size)),
                    false => format!("remove {id}"),
                };
                self.note(action.clone());
                assert_eq!(run.act(&action), None);
            }
            _ => {
                let steps = self.rng.random_range(1..if self.is_thorough { 200 } else { 20 });
                let operations = 10_u64.pow(self.rng.random_range(3..8));
                self.note(format!("advance {steps} steps within {operations} operations"));
                run.advance(steps, operations);
            }
        }
    }

    fn use_for_a_while(&mut self) {
        let mut run = self.open();
        for _ in 0..MOVES {
            self.make_move(&mut run);
            assert_finite_motion(&run);
            if self.rng.random_bool(0.2) {
                self.note("measure".into());
                assert_finite_metrics(&run);
            }
        }
        let link = run.link(Share::Replay);
        self.note(format!("replay {link} for {} steps", run.steps()));
        let (mut replay, _) = Run::open(&link, None);
        replay.step(run.steps());
        assert_eq!(replay.hash(), run.hash());
    }
}

fn assert_finite_motion(run: &Run) {
    for name in ["x", "y", "z", "vx", "vy", "vz"] {
        let Some(View::Floats(numbers)) = run.scene().view(name) else { panic!("there is no view {name}") };
        assert_eq!(numbers.iter().find(|number| !number.is_finite()), None, "in {name}");
    }
}

fn assert_finite_metrics(run: &Run) {
    let names: Vec<&str> = run.info().metrics.iter().map(|metric| metric.name).collect();
    for (name, value) in names.iter().zip(run.scene().measure(&names, &mut Budget::new(100_000_000))) {
        assert!(value.is_none_or(f64::is_finite), "{name} is {value:?}");
    }
}

/// The calls that led to a panic or a hang, if there was one.
fn fault_of_session(seed: u64, is_thorough: bool) -> Option<String> {
    let (diary, notes) = channel();
    let mut user = User { rng: Xoshiro256PlusPlus::seed_from_u64(seed), is_thorough, diary };
    let thread = std::thread::spawn(move || user.use_for_a_while());
    let mut calls = format!("session {seed}:");
    loop {
        match notes.recv_timeout(HANG) {
            Ok(call) => calls = format!("{calls}\n  {call}"),
            Err(RecvTimeoutError::Timeout) => panic!("the last call hangs, in {calls}"),
            Err(RecvTimeoutError::Disconnected) => return thread.join().err().map(|_| calls),
        }
    }
}

#[test]
fn no_session_panics_hangs_or_gives_a_number_that_is_not_finite() {
    let asked = std::env::var("FLURRY_SESSIONS").ok().map(|count| count.parse().expect("a whole number"));
    let faults =
        (0..asked.unwrap_or(USUAL_SESSIONS)).filter_map(|seed| fault_of_session(seed, asked.is_some()));
    let faults: Vec<String> = faults.take(5).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
