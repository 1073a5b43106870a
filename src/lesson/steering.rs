//! A few animals in fixed places, and how the first of them should steer.

use super::margin::split_margin;
use crate::message::{Arg, Message, message};
use crate::notice::excerpt;
use crate::params::parse_number;
use glam::{DMat2, DVec2, Vec3};
use serde::{Deserialize, Serialize};
use std::fmt;

const MOST_ANIMALS: usize = 12;
const LARGEST: f64 = 400.0;
/// The cosine of 10°, which is how far off a direction may be.
const SAME_WAY: f64 = 0.984_807_753;
const USUAL_MARGIN: f64 = 0.01;

/// Such as `0 0 going 1 0; 2 0 going 0 1 | toward 0 1`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SteeringCheck {
    /// Each is x and y of a position, and then of a velocity.
    pub animals: Vec<Vec<f64>>,
    /// x and y.
    pub expected: Vec<f64>,
    /// How far off the steering may be. With none, only its direction counts.
    pub margin: Option<f64>,
}

fn numbers(text: &str, count: usize) -> Option<Vec<f64>> {
    let number = |text| parse_number(text).filter(|number| number.abs() <= LARGEST);
    text.split_whitespace().map(number).collect::<Option<Vec<_>>>().filter(|all| all.len() == count)
}

impl SteeringCheck {
    pub(super) fn read(text: &str) -> Result<Self, Message> {
        let read = || {
            let (animals, wanted) = text.split_once('|')?;
            let animals = animals.split(';').map(|animal| numbers(&animal.replace("going", " "), 4));
            let animals = animals.collect::<Option<Vec<_>>>().filter(|all| all.len() <= MOST_ANIMALS)?;
            let (word, rest) = wanted.trim().split_once(' ')?;
            let (vector, margin) = match (word, split_margin(rest)) {
                ("toward", None) => (rest, None),
                ("steer", None) => (rest, Some(USUAL_MARGIN)),
                ("steer", Some((vector, margin))) => (vector, Some(parse_number(margin)?.abs())),
                _ => return None,
            };
            let expected = numbers(vector, 2).filter(|vector| margin.is_some() || vector != &[0.0, 0.0])?;
            Some(Self { animals, expected, margin })
        };
        read().ok_or_else(|| {
            let (given, most, largest) = (excerpt(text), MOST_ANIMALS, LARGEST);
            message!(
                "lesson-not-layout",
                "“{given}” should be like “0 0 going 1 0; 2 0 going 0 1 | toward 0 1”, with at most {most} animals, numbers up to {largest}, and a direction that is not 0 0",
                given,
                most,
                largest
            )
        })
    }

    /// Tries `steering` on the layout as it is, turned two ways and mirrored, so that no fixed vector passes.
    pub(super) fn assess(&self, steering: impl Fn(&[(Vec3, Vec3)]) -> Option<Vec3>) -> Result<(), Message> {
        let turned = || message!("lesson-layout-turned", "once the layout is turned");
        let forms = [
            ([1.0, 0.0, 0.0, 1.0], message!("lesson-layout-as-is", "as the layout stands")),
            ([0.6, 0.8, -0.8, 0.6], turned()),
            ([-0.8, -0.6, 0.6, -0.8], turned()),
            ([-1.0, 0.0, 0.0, 1.0], message!("lesson-layout-mirrored", "once the layout is mirrored")),
        ];
        for (matrix, form) in forms {
            let matrix = DMat2::from_cols_array(&matrix);
            let placed = |xy: &[f64]| matrix * DVec2::from_slice(xy);
            let spatial = |xy: &[f64]| placed(xy).as_vec2().extend(0.0);
            let animals: Vec<_> = self.animals.iter().map(|own| (spatial(own), spatial(&own[2..]))).collect();
            let no_program = || message!("lesson-layout-no-program", "there is no program to try");
            let found = steering(&animals).ok_or_else(no_program)?.as_dvec3();
            let expected = placed(&self.expected).extend(0.0);
            let passes = match self.margin {
                Some(margin) => found.distance(expected) <= margin + 1e-4,
                None => found.dot(expected) > SAME_WAY * found.length() * expected.length(),
            };
            if !passes {
                let [found, expected] = [found, expected].map(|own| {
                    let [x, y] =
                        [own.x, own.y].map(|part| Arg::rounded((part * 100.0).round() / 100.0 + 0.0, 2));
                    message!("lesson-vector", "({x}, {y})", x, y)
                });
                return Err(match self.margin {
                    Some(_) => message!(
                        "lesson-steers-other",
                        "{form}, it steers by {found} and not by {expected}",
                        form,
                        found,
                        expected
                    ),
                    None => message!(
                        "lesson-steers-astray",
                        "{form}, it steers by {found} and not toward {expected}",
                        form,
                        found,
                        expected
                    ),
                });
            }
        }
        Ok(())
    }
}

impl fmt::Display for SteeringCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pair = |xy: &[f64]| xy.iter().take(2).map(f64::to_string).collect::<Vec<_>>().join(" ");
        let animal = |own: &Vec<f64>| format!("{} going {}", pair(own), pair(&own[2..]));
        let (animals, expected) =
            (self.animals.iter().map(animal).collect::<Vec<_>>().join("; "), pair(&self.expected));
        match self.margin {
            Some(margin) => write!(f, "{animals} | steer {expected} ± {margin}"),
            None => write!(f, "{animals} | toward {expected}"),
        }
    }
}
