//! Which columns of a grid a shape touches.

use glam::{IVec2, Vec2};

#[derive(Clone, Copy, Debug)]
pub(super) struct Raster {
    pub size: IVec2,
    pub spacing: f32,
}

impl Raster {
    pub fn centre(&self, column: u32) -> Vec2 {
        let width = self.size.x as u32;
        (Vec2::new((column % width) as f32, (column / width) as f32) + 0.5) * self.spacing
    }

    /// The columns whose centres are within `reach` of a convex shape along both axes.
    pub fn near(self, corners: &[Vec2], reach: f32) -> impl Iterator<Item = u32> {
        let within = move |[low, high]: [f32; 2], count: i32| {
            let first = ((low - reach) / self.spacing - 0.5).ceil() as i32;
            first.max(0)..(((high + reach) / self.spacing + 0.5).floor() as i32).min(count)
        };
        let rows = within(corners.iter().fold(NOTHING, |span, corner| widen(span, corner.y)), self.size.y);
        rows.flat_map(move |row| {
            let z = (row as f32 + 0.5) * self.spacing;
            let columns = within(span_in_band(corners, z - reach, z + reach), self.size.x);
            columns.map(move |x| (row * self.size.x + x) as u32)
        })
    }
}

const NOTHING: [f32; 2] = [f32::INFINITY, f32::NEG_INFINITY];

fn widen([low, high]: [f32; 2], value: f32) -> [f32; 2] {
    [if value < low { value } else { low }, if value > high { value } else { high }]
}

/// The least and greatest x of the part of a shape between two values of z.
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
