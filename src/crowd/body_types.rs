//! Adults, children and people in wheelchairs.

use super::constants::RADIUS;
use crate::nav::sorted_by;
use crate::space::mix;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum BodyType {
    #[default]
    Adult,
    Child,
    Wheelchair,
}

impl BodyType {
    /// Metres by which the body is wider than an adult's on each side.
    pub fn extra_radius(self) -> f32 {
        [0.0, -0.25 * RADIUS, 0.75 * RADIUS][self as usize]
    }

    /// The free speed, as a share of an adult's.
    pub fn speed(self) -> f32 {
        [1.0, 0.8, 0.75][self as usize]
    }

    /// Deals out each share at random, rounded to whole people. Wheelchairs come first, and go only to
    /// those who start where one `fits`.
    pub fn deal(
        count: usize,
        [children, wheelchairs]: [f32; 2],
        seed: u64,
        fits: impl Fn(usize) -> bool,
    ) -> Vec<Self> {
        let mut bodies = vec![Self::Adult; count];
        for (body, share) in [(Self::Wheelchair, wheelchairs), (Self::Child, children)] {
            let wanted = (share * count as f32).round() as usize;
            let free = (0..count)
                .filter(|&id| wanted > 0 && bodies[id] == Self::Adult && (body == Self::Child || fits(id)));
            let shuffled = sorted_by(free, |id| mix(mix(seed) ^ id as u64) as f64);
            shuffled.into_iter().take(wanted).for_each(|id| bodies[id] = body);
        }
        bodies
    }
}
