//! What a triangle holds up: the four probes under each spot's feet, and the ground half-way to the
//! next columns.

use super::facet::Facet;
use super::spots::Spots;
use super::{BakeOptions, Flaw};
use wide::f32x4;

/// The four probes reach this far, in metres, and stand this share of the body's width apart.
const PROBE_LENGTH: f32 = 0.5;
const STANCE: f32 = 0.6;

pub(super) fn probe(spots: &mut Spots, facet: &Facet, options: &BakeOptions, steepest: f32) {
    let (raster, step) = (spots.raster, options.step());
    let (foot, half) = (STANCE * options.body_width / 2.0, raster.spacing / 2.0);
    let (length, reach) = (PROBE_LENGTH.max(step), foot.max(half));
    let farthest = length + 1.5 * reach * steepest;
    let heights = [facet.low - farthest, facet.high + farthest];
    if facet.is_upright() || !spots.may_have(facet, reach, heights) {
        return;
    }
    let (plane, rise) = (facet.plane(), facet.rise.min(steepest));
    let feet = [[-foot, foot, -foot, foot], [-foot, -foot, foot, foot]].map(f32x4::from);
    let midways = [[half, 0.0, 0.0, 0.0], [0.0, half, 0.0, 0.0]].map(f32x4::from);
    raster.visit_near(&facet.outline(), reach + 0.002, |column, centre| {
        let floors = spots.of(column);
        for spot in &mut spots.all[floors] {
            if spot.flaw.is_some() || spot.height < heights[0] || spot.height > heights[1] {
                continue;
            }
            let (meets, ground) = plane.probe(centre, feet);
            let is_in_reach =
                (ground - spot.height).abs().simd_le(f32x4::splat(length + 1.5 * foot * spot.rise));
            spot.support |= (meets & is_in_reach).to_bitmask() as u8;

            let (meets, ground) = plane.probe(centre, midways);
            let highest = spot.height + step + half * if rise > spot.rise { rise } else { spot.rise };
            let met = (meets & ground.simd_le(f32x4::splat(highest))).to_bitmask();
            for (axis, midway) in spot.midway.iter_mut().enumerate() {
                if met >> axis & 1 == 1 && ground.as_array()[axis] > *midway {
                    *midway = ground.as_array()[axis];
                }
            }
        }
    });
}

pub(super) fn require(spots: &mut Spots) {
    for spot in spots.all.iter_mut().filter(|spot| spot.support != 0b1111) {
        spot.flaw.get_or_insert(Flaw::NoSupport);
    }
}
