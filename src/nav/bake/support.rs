//! What a triangle holds up: the four probes under each span's feet, and the ground half-way to the
//! next columns.

use super::facet::Facet;
use super::heightfield::{Flaw, Heightfield};
use super::options::{BakeOptions, SEAM};
use wide::f32x4;

/// The four probes reach this far, in metres, and stand this share of the body's width apart.
const PROBE_LENGTH: f32 = 0.5;
const STANCE: f32 = 0.6;

pub(super) fn probe(spans: &mut Heightfield, facet: &Facet, options: &BakeOptions, steepest: f32) {
    let (raster, step) = (spans.raster, options.step());
    // The feet stand wider by what the floor overhangs, so that nobody stands nearer to a drop.
    let extra = options.overhang() - SEAM;
    let (foot, half) = (STANCE * options.body_width / 2.0 + extra, raster.spacing / 2.0);
    let (length, reach) = (PROBE_LENGTH.max(step), foot.max(half) + extra);
    let farthest = length + 1.5 * reach * steepest;
    let heights = [facet.low - farthest, facet.high + farthest];
    if facet.is_upright() || !spans.may_have(facet, reach, heights) {
        return;
    }
    let (plane, rise) = (facet.plane(options.overhang()), facet.rise.min(steepest));
    let feet = [[-foot, foot, -foot, foot], [-foot, -foot, foot, foot]].map(f32x4::from);
    let midways = [[half, 0.0, 0.0, 0.0], [0.0, half, 0.0, 0.0]].map(f32x4::from);
    raster.visit_near(&facet.outline(), reach + 0.002, |column, centre| {
        let floors = spans.of(column);
        for span in &mut spans.all[floors] {
            if span.flaw.is_some() || span.height < heights[0] || span.height > heights[1] {
                continue;
            }
            let (meets, ground) = plane.probe(centre, feet);
            let is_in_reach =
                (ground - span.height).abs().simd_le(f32x4::splat(length + 1.5 * foot * span.rise));
            span.support |= (meets & is_in_reach).to_bitmask() as u8;

            let (meets, ground) = plane.probe(centre, midways);
            let highest = span.height + step + half * if rise > span.rise { rise } else { span.rise };
            let met = (meets & ground.simd_le(f32x4::splat(highest))).to_bitmask();
            for (axis, midway) in span.midway.iter_mut().enumerate() {
                if met >> axis & 1 == 1 && ground.as_array()[axis] > *midway {
                    *midway = ground.as_array()[axis];
                }
            }
        }
    });
}

pub(super) fn require(spans: &mut Heightfield) {
    for span in spans.all.iter_mut().filter(|span| span.support != 0b1111) {
        span.flaw.get_or_insert(Flaw::NoSupport);
    }
}
