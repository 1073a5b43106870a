//! Which columns of a grid a shape touches.

use glam::{IVec2, Vec2};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Raster {
    pub size: IVec2,
    pub spacing: f32,
}

impl Raster {
    pub fn centre(&self, column: u32) -> Vec2 {
        let width = self.size.x as u32;
        (Vec2::new((column % width) as f32, (column / width) as f32) + 0.5) * self.spacing
    }

    /// Visits each column, with its centre, that is within `reach` of a convex shape along both axes.
    #[inline(always)]
    pub fn visit_near(self, corners: &[Vec2], reach: f32, mut visit: impl FnMut(u32, Vec2)) {
        let per_metre = self.spacing.recip();
        let within = |[low, high]: [f32; 2], count: i32| {
            let first = ((low - reach) * per_metre - 0.5).ceil() as i32;
            first.max(0)..(((high + reach) * per_metre + 0.5).floor() as i32).min(count)
        };
        for row in within(corners.iter().fold(NOTHING, |span, corner| widen(span, corner.y)), self.size.y) {
            let z = (row as f32 + 0.5) * self.spacing;
            for x in within(span_in_band(corners, z - reach, z + reach), self.size.x) {
                visit((row * self.size.x + x) as u32, Vec2::new((x as f32 + 0.5) * self.spacing, z));
            }
        }
    }
}

pub(super) const NOTHING: [f32; 2] = [f32::INFINITY, f32::NEG_INFINITY];

/// Plain comparisons, since `f32::min` and `max` are library calls in wasm.
pub(super) fn widen([low, high]: [f32; 2], value: f32) -> [f32; 2] {
    [if value < low { value } else { low }, if value > high { value } else { high }]
}

/// The least and greatest x of the part of a shape between two values of z.
#[inline(always)]
fn span_in_band(corners: &[Vec2], near: f32, far: f32) -> [f32; 2] {
    let (mut span, mut a) = (NOTHING, corners[corners.len() - 1]);
    for &b in corners {
        if (near..=far).contains(&b.y) {
            span = widen(span, b.x);
        }
        for z in [near, far] {
            if (a.y < z) != (b.y < z) {
                span = widen(span, a.x + (b.x - a.x) * (z - a.y) / (b.y - a.y));
            }
        }
        a = b;
    }
    span
}
