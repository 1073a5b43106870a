//! From greys to walls: flat-field correction, Otsu's threshold, an opening, windows, and the user's strokes.

use super::morphology::{despeckle, open, thicknesses};
use super::tracing::{Stroke, Tracing};
use super::windows;
use crate::nav::Raster;
use glam::{UVec2, Vec2};

/// The paper's brightness is taken in this many tiles along each side.
const TILES: usize = 8;
const HAIRLINE_CONTRAST: u8 = 20;

/// What a pixel turns out to be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub enum PlanPixel {
    Floor = 0,
    /// Drawn on, and yet floor.
    Dropped = 1,
    Wall = 2,
    Window = 3,
}

impl PlanPixel {
    pub fn is_wall(self) -> bool {
        matches!(self, Self::Wall | Self::Window)
    }
}

/// The pixels, row by row, with the choices that gave them.
#[derive(Clone)]
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
pub(crate) struct Traced {
    pub pixels: Vec<PlanPixel>,
    pub threshold: u8,
    pub invert: bool,
    pub thin: u8,
}

pub(super) fn trace(greys: &[u8], width: usize, tracing: &Tracing) -> Traced {
    let longest = width.max(greys.len() / width);
    let invert = tracing.invert.unwrap_or_else(|| is_blueprint(greys, width, longest));
    let tones = evenly_lit(greys, width, invert);
    let threshold = tracing.threshold.unwrap_or_else(|| otsu(&tones));
    let mut walls: Vec<bool> = tones.iter().map(|&tone| tone < threshold).collect();
    let thin = tracing.thin.unwrap_or_else(|| usual_thin(&thicknesses(&walls, width), longest));
    let side = usize::from(thin) + 1;
    if thin > 0 {
        open(&mut walls, width, thin + 1);
        despeckle(&mut walls, width, 4 * side * side);
    }
    let kind = |(is_wall, &tone): (bool, &u8)| match (is_wall, tone < threshold) {
        (true, _) => PlanPixel::Wall,
        (false, true) => PlanPixel::Dropped,
        (false, false) => PlanPixel::Floor,
    };
    let mut pixels: Vec<PlanPixel> = walls.into_iter().zip(&tones).map(kind).collect();
    if thin > 0 && tracing.windows != Some(false) {
        let is_ink = |at: usize| tones[at] < threshold || is_hairline(&tones, width, at, side.min(4));
        for at in windows::panes(width, tones.len(), 4 * side, &|at| pixels[at].is_wall(), &is_ink) {
            pixels[at] = PlanPixel::Window;
        }
    }
    let mut traced = Traced { pixels, threshold, invert, thin };
    traced.draw(width, &tracing.strokes);
    traced
}

impl Traced {
    pub fn draw(&mut self, width: usize, strokes: &[Stroke]) {
        let size = UVec2::new(width as u32, (self.pixels.len() / width) as u32);
        let ends =
            |[x0, y0, x1, y1]: [u32; 4]| [[x0, y0], [x1, y1]].map(|end| UVec2::from(end).min(size - 1));
        for &stroke in strokes {
            match stroke {
                Stroke::Rub(corners) => {
                    let [a, b] = ends(corners);
                    let (low, high) = (a.min(b), a.max(b));
                    for row in self.pixels.chunks_mut(width).take(high.y as usize + 1).skip(low.y as usize) {
                        for pixel in &mut row[low.x as usize..=high.x as usize] {
                            *pixel = if pixel.is_wall() { PlanPixel::Dropped } else { *pixel };
                        }
                    }
                }
                Stroke::Wall(line, thickness) => {
                    let line: [Vec2; 2] = ends(line).map(|end| end.as_vec2() + 0.5);
                    Raster { size: size.as_ivec2(), spacing: 1.0 }.visit_near(
                        &line,
                        thickness as f32 / 2.0,
                        |at, _| {
                            self.pixels[at as usize] = PlanPixel::Wall;
                        },
                    );
                }
            }
        }
    }
}

/// A line thinner than a pixel is as pale as a tinted floor, but has something lighter on both sides.
fn is_hairline(tones: &[u8], width: usize, at: usize, reach: usize) -> bool {
    let Some(lighter) = tones[at].checked_add(HAIRLINE_CONTRAST) else { return false };
    let finds_lighter = |stride: isize| {
        (1..=reach as isize).any(|steps| tones.get(at.wrapping_add_signed(steps * stride)) >= Some(&lighter))
    };
    [1, width as isize].into_iter().any(|stride| finds_lighter(stride) && finds_lighter(-stride))
}

/// Whether it is thin light strokes on a dark ground. Wide light parts are floors.
fn is_blueprint(greys: &[u8], width: usize, longest: usize) -> bool {
    let threshold = otsu(greys);
    let light: Vec<bool> = greys.iter().map(|&grey| grey >= threshold).collect();
    light.iter().filter(|&&is_light| is_light).count() < greys.len() / 4
        && median(&thicknesses(&light, width)) < longest / 30
}

/// Makes the paper 255 all over, which takes the shadows out of a photograph.
fn evenly_lit(greys: &[u8], width: usize, invert: bool) -> Vec<u8> {
    let mut tones: Vec<u8> = greys.iter().map(|&grey| if invert { !grey } else { grey }).collect();
    let (across, down) = (width.div_ceil(TILES), (greys.len() / width).div_ceil(TILES));
    // A tile that is all wall must not be taken for dim paper.
    let dimmest = tones.iter().max().map_or(1, |&lightest| (lightest / 2).max(1));
    for band in tones.chunks_mut(width * down) {
        let mut paper = [dimmest; TILES];
        for (part, tile) in band.chunks(width).flat_map(|row| row.chunks(across).zip(0..)) {
            paper[tile] = part.iter().copied().fold(paper[tile], u8::max);
        }
        for (part, paper) in band.chunks_mut(width).flat_map(|row| row.chunks_mut(across).zip(paper)) {
            if paper < u8::MAX {
                part.iter_mut().for_each(|tone| *tone = (u32::from(*tone) * 255 / u32::from(paper)) as u8);
            }
        }
    }
    tones
}

/// The threshold that gives the greatest variance between dark and light. Of several, the middle one.
fn otsu(tones: &[u8]) -> u8 {
    let mut counts = [0u32; 256];
    tones.iter().for_each(|&tone| counts[usize::from(tone)] += 1);
    let (all, total) =
        (tones.len() as f64, (0..).zip(counts).map(|(tone, count)| f64::from(tone) * f64::from(count)));
    let total: f64 = total.sum();
    let (mut dark, mut sum, mut best, mut range) = (0.0, 0.0, 0.0, [128; 2]);
    for tone in 0..u8::MAX {
        let count = f64::from(counts[usize::from(tone)]);
        (dark, sum) = (dark + count, sum + count * f64::from(tone));
        let apart = total * dark - sum * all;
        let variance = apart * apart / (dark * (all - dark));
        if variance > best {
            (best, range) = (variance, [tone + 1; 2]);
        } else if variance == best {
            range[1] = tone + 1;
        }
    }
    range[0].midpoint(range[1])
}

fn median(counts: &[usize; 256]) -> usize {
    let (half, mut so_far) = (counts.iter().sum::<usize>() / 2, 0);
    let past_half = |count: &usize| {
        so_far += count;
        so_far > half
    };
    counts.iter().position(past_half).unwrap_or(0)
}

/// Lines make most of a drawing's length, and walls most of its area. This is wider than the first,
/// well under the second, and fine beside the whole picture.
fn usual_thin(counts: &[usize; 256], longest: usize) -> u8 {
    let line = (1..256).rev().max_by_key(|&thickness| counts[thickness] / thickness).unwrap_or(1);
    (2 * line + 1).min(median(counts) * 2 / 5).min(longest / 200).min(99) as u8
}
