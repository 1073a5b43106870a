//! A seat's point as seven digits to read aloud: `07 412 15` is seat 7, 412 × 10⁻³, and a Damm check digit.

use crate::lesson::{MOST_SEATS, Pool, Step};
use crate::message::{Message, message};
use crate::notice::excerpt;
use crate::scene::StateHash;
use serde::Serialize;

/// It goes into the check digit, as the step's scene and pool do.
const FORMAT: u64 = 1;
const DIGITS: usize = 7;
/// What the sixth digit multiplies the three before it by, as a sign and a power of ten.
const SCALES: [(&str, i32); 10] =
    [("", -4), ("", -3), ("", -2), ("", -1), ("", 0), ("", 1), ("", 2), ("-", -3), ("-", -2), ("-", -1)];
/// Damm's quasigroup. It shows up any one wrong digit, and any two neighbours that are swapped.
const DAMM: [&[u8; 10]; 10] = [
    b"0317598642",
    b"7092154863",
    b"4206871359",
    b"1750983426",
    b"6123045978",
    b"3674209581",
    b"5869720134",
    b"8945362017",
    b"9438617205",
    b"2581436790",
];
const MOST_FAULTS: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SeatPoint {
    pub seat: u32,
    pub value: f64,
    pub mean: f64,
}

/// What a teacher has typed or pasted.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Codes {
    /// One for each seat, whose last code counts.
    pub points: Vec<SeatPoint>,
    pub faults: Vec<Message>,
}

fn check_digit(step: &Step, pool: &Pool, digits: &str) -> u8 {
    let mut hash = StateHash::default();
    hash.add(FORMAT);
    format!("{} {pool}", step.link).bytes().for_each(|byte| hash.add(byte.into()));
    let start = u64::from_str_radix(&hash.finish(), 16).map_or(0, |hash| hash % 10) as u8;
    digits.bytes().fold(start, |row, digit| DAMM[usize::from(row)][usize::from(digit - b'0')] - b'0')
}

fn scaled(figures: &str, (sign, power): (&str, i32)) -> f64 {
    format!("{sign}{figures}e{power}").parse::<f64>().unwrap_or(f64::NAN) + 0.0
}

impl SeatPoint {
    /// Nothing for a mean that three figures and a scale cannot hold.
    pub(crate) fn code(step: &Step, seat: u32, mean: f64) -> Option<String> {
        let pool = step.checks.pool.as_ref().filter(|_| (1..=MOST_SEATS).contains(&seat))?;
        let mut options =
            SCALES.iter().enumerate().map(|(at, &scale)| (at, (mean / scaled("1", scale)).round()));
        // Only the finest scale may round to nothing, or a coarse one would take a negative mean for zero.
        let (scale, figures) =
            options.find(|&(at, figures)| (0.0..1000.0).contains(&figures) && (at == 0 || figures > 0.0))?;
        let digits = format!("{seat:02}{:03}{scale}", figures as u32);
        Some(format!("{} {} {scale}{}", &digits[..2], &digits[2..5], check_digit(step, pool, &digits)))
    }
}

impl Codes {
    /// Codes may have spaces, dots or dashes in them, and names or times of day between them.
    pub(crate) fn read(step: &Step, text: &str) -> Self {
        let mut codes = Self::default();
        let Some(pool) = &step.checks.pool else { return codes };
        let seats = pool.seats(&step.start);
        for line in text.split(['\n', '\r']) {
            let mut found = groups(line);
            // Beside a code, a short number is something else.
            if found.iter().any(|digits| digits.len() == DIGITS) {
                found.retain(|digits| digits.len() > 4);
            }
            for digits in found {
                let is_sound = digits.len() == DIGITS && check_digit(step, pool, &digits) == 0;
                match digits.get(..2).and_then(|seat| seat.parse().ok()).filter(|&seat| is_sound && seat > 0)
                {
                    Some(seat) => {
                        let mean = scaled(&digits[2..5], SCALES[usize::from(digits.as_bytes()[5] - b'0')]);
                        codes.points.retain(|point| point.seat != seat);
                        codes.points.push(SeatPoint { seat, value: seats(seat).0, mean });
                    }
                    None if codes.faults.len() == MOST_FAULTS => {}
                    None => codes.faults.push(fault(&digits)),
                }
            }
        }
        codes
    }
}

fn fault(digits: &str) -> Message {
    let given = excerpt(digits);
    match digits.len() {
        DIGITS => message!("code-wrong", "“{given}” has a wrong digit, or is for another step.", given),
        _ => message!("code-length", "“{given}” is no code, which has 7 digits.", given),
    }
}

/// The runs of digits in a line, each joined to those before it until they make a code.
fn groups(line: &str) -> Vec<String> {
    let mut all = Vec::new();
    for stretch in line.split(|c: char| !c.is_ascii_digit() && !" \u{a0}\u{202f}-.".contains(c)) {
        let mut digits = String::new();
        for run in stretch.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()) {
            if digits.len() >= DIGITS || run.len() == DIGITS {
                all.push(std::mem::take(&mut digits));
            }
            digits += run;
        }
        all.push(digits);
    }
    all.retain(|digits| !digits.is_empty());
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::Lesson;

    fn step() -> Step {
        Lesson::read(include_str!("../../tests/fixtures/class-lesson.md")).0.steps.pop().unwrap()
    }

    #[test]
    fn the_table_is_damm_s() {
        // The usual worked example: 572 takes the check digit 4.
        assert_eq!([5, 7, 2].iter().fold(0, |row, &digit| usize::from(DAMM[row][digit] - b'0')), 4);
    }

    #[test]
    fn a_code_gives_back_its_seat_and_three_figures_of_its_mean() {
        let step = step();
        for (seat, (mean, read)) in (1..).zip([
            (0.41249, 0.412),
            (0.99996, 1.0),
            (0.05123, 0.0512),
            (0.0, 0.0),
            (-0.00001, 0.0),
            (-0.25, -0.25),
            (-37.26, -37.3),
            (12_345.0, 12_300.0),
        ]) {
            let Codes { points, faults } = Codes::read(&step, &SeatPoint::code(&step, seat, mean).unwrap());
            assert_eq!((points[0].seat, points[0].mean, faults), (seat, read, vec![]));
        }
        for (seat, mean) in [(1, 1e6), (1, -100.0), (1, f64::NAN), (0, 0.5), (100, 0.5)] {
            assert_eq!(SeatPoint::code(&step, seat, mean), None);
        }
    }

    #[test]
    fn any_one_wrong_digit_or_swap_of_neighbours_is_caught() {
        let (step, mut mistakes) = (step(), Vec::new());
        for seat in 1..=MOST_SEATS {
            let code =
                SeatPoint::code(&step, seat, f64::from(seat) / 97.0).unwrap().replace(' ', "").into_bytes();
            for at in 0..DIGITS {
                let mut swapped = code.clone();
                swapped.swap(at, (at + 1).min(DIGITS - 1));
                let changed = (b'0'..=b'9').map(|digit| [&code[..at], &[digit], &code[at + 1..]].concat());
                mistakes.extend(changed.chain([swapped]).filter(|wrong| *wrong != code));
            }
        }
        assert!(mistakes.len() > 6000);
        assert_eq!(Codes::read(&step, str::from_utf8(&mistakes.join(&b'\n')).unwrap()).points, []);
    }

    #[test]
    fn codes_are_found_among_names_and_times() {
        let step = step();
        let [a, b, c] = [3, 40, 7].map(|seat| SeatPoint::code(&step, seat, 0.5).unwrap());
        let text = format!(
            "10:32 Ada: {a}\r\nSeat 40 {}, {}\n{a} {c}\n12 345",
            b.replace(' ', ""),
            c.replace(' ', "-")
        );
        let Codes { points, faults } = Codes::read(&step, &text);
        assert_eq!(points.iter().map(|point| point.seat).collect::<Vec<_>>(), [40, 3, 7]);
        assert_eq!(faults.iter().map(|fault| &*fault.code).collect::<Vec<_>>(), ["code-length"]);
    }

    #[test]
    fn the_codes_of_version_1_keep_their_meaning() {
        let step = step();
        let text =
            std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/codes-v1.txt"));
        for line in text.unwrap().trim().split('\n') {
            let (code, meaning) = line.split_once(" = ").unwrap();
            let SeatPoint { seat, value, mean } = Codes::read(&step, code).points.pop().expect(line);
            assert_eq!(format!("seat {seat}, at {value}, mean {mean}"), meaning);
        }
    }
}
