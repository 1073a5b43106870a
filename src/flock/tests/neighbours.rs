//! Neighbour search and the three rules, against every pair and the formulas as written.

use super::*;
use crate::flock::settings::{SeparationForm, Zones};

/// For each other boid that `id` counts, its id, offset and rules. `None` where one lies so close to
/// the edge of the field of view that rounding decides.
fn brute_force(flock: &Flock, id: usize) -> Option<Vec<(usize, Vec3, u32)>> {
    let (s, (here, velocity)) = (&flock.state.settings, flock.boid(id));
    let size = s.world().size;
    let [least, most] = match s.eyes {
        settings::Eyes::Forward => [0.0, s.vision_angle / 2.0],
        settings::Eyes::Lateral => [s.eye_offset - s.eye_angle / 2.0, s.eye_offset + s.eye_angle / 2.0],
    };
    let mut seen = Vec::new();
    for other in (0..s.count).filter(|&other| other != id) {
        let direct = flock.boid(other).0 - here;
        let nearest = |axis: usize| {
            [0.0, -1.0, 1.0]
                .map(|turns| direct[axis] + turns * size[axis])
                .into_iter()
                .min_by(|a, b| a.abs().total_cmp(&b.abs()))
        };
        let offset =
            if s.world().wraps { Vec3::from([0, 1, 2].map(|axis| nearest(axis).unwrap())) } else { direct };
        let angle = libm::atan2f(offset.cross(velocity).length(), offset.dot(velocity)).to_degrees();
        if offset != Vec3::ZERO
            && [least, most].iter().any(|edge| (0.0..180.0).contains(edge) && (angle - edge).abs() < 0.02)
        {
            return None;
        }
        seen.extend(
            (offset == Vec3::ZERO || (least..=most + 0.001).contains(&angle)).then_some((other, offset)),
        );
    }
    let mut squares: Vec<f32> = seen.iter().map(|(_, offset)| offset.length_squared()).collect();
    squares.sort_by(f32::total_cmp);
    let rules = |squared: f32| {
        let within = |radius: f32| squared <= radius * radius;
        let [near, middle, far] = [s.separation_radius, s.alignment_radius, s.cohesion_radius].map(within);
        let counts = match s.nearest() {
            Some(count) => [near, true, true]
                .map(|counts| counts && squared <= *squares.get(count - 1).unwrap_or(&f32::MAX)),
            None if !within(s.vision_radius) => [false; 3],
            None if s.zones == Zones::Banded => [near, middle && !near, far && !middle && !near],
            None => [near, middle, far],
        };
        (0..3).map(|rule| u32::from(counts[rule]) << rule).sum::<u32>()
    };
    Some(
        seen.into_iter()
            .map(|(other, offset)| (other, offset, rules(offset.length_squared())))
            .filter(|seen| seen.2 != 0)
            .collect(),
    )
}

fn textbook_forces(flock: &Flock, id: usize, seen: &[(usize, Vec3, u32)]) -> [Vec3; 3] {
    let s = &flock.state.settings;
    let of_rule = |rule: u32| seen.iter().filter(move |seen| seen.2 >> rule & 1 == 1);
    let mean = |vectors: Vec<Vec3>| vectors.iter().sum::<Vec3>() / vectors.len().max(1) as f32;
    let push = |&(_, offset, _): &(usize, Vec3, u32)| match s.separation_form {
        SeparationForm::Linear => -offset / s.separation_radius,
        SeparationForm::Inverse => -offset * s.separation_radius / offset.length_squared().max(1e-9),
    };
    let own = if s.varies_speed() { flock.boid(id).1 } else { Vec3::ZERO };
    let total = s.separation + s.alignment + s.cohesion;
    [
        of_rule(0).map(push).sum::<Vec3>() * s.separation / total,
        mean(of_rule(1).map(|seen| flock.boid(seen.0).1 - own).collect()) / s.speed * s.alignment / total,
        mean(of_rule(2).map(|seen| seen.1).collect()) / s.cohesion_radius * s.cohesion / total,
    ]
}

fn options(all: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    prop::sample::select(all)
}

proptest! {
    #![proptest_config(seeded(400))]

    /// Places and radii are in eighths, so distances are exact and often tie with a radius. The sides
    /// are odd, so that no boid is as near one way round the world as the other.
    #[test]
    fn neighbours_and_rules_equal_brute_force(
        sides in [8..160u32, 8..160u32, 8..80u32],
        radii in [1..16u32, 1..40u32, 1..48u32, 4..64u32],
        boids in prop::collection::vec((any::<[u16; 3]>(), [-1.0..1.0f32, -1.0..1.0f32, -1.0..1.0f32]), 1..150),
        world in options(&["", "edges=walls", "dimensions=3d", "dimensions=3d&edges=walls"]),
        eyes in options(&["", "", "vision_angle=360", "vision_angle=180", "vision_angle=70", "eyes=lateral", "eyes=lateral&eye_offset=150"]),
        rules in options(&["", "", "", "speed_mode=variable", "zones=banded", "separation_form=inverse", "neighbourhood=nearest"]),
    ) {
        let sides = sides.map(|side| 2 * side + 1);
        let [width, height, depth] = sides.map(|side| side as f32 / 8.0);
        let [near, middle, far, vision] = radii.map(|radius| radius as f32 / 8.0);
        let keep = if world.contains("3d") { Vec3::ONE } else { flat(1.0, 1.0) };
        let place = |at: [u16; 3]| Vec3::from([0, 1, 2].map(|axis| (u32::from(at[axis]) % sides[axis]) as f32 / 8.0));
        let boids: Vec<_> = boids.into_iter().map(|(at, heading)| (place(at) * keep, Vec3::from(heading) * keep)).collect();
        let flock = arranged(&format!(
            "{world}&{eyes}&{rules}&width={width}&height={height}&depth={depth}&separation_radius={near}&\
             alignment_radius={middle}&cohesion_radius={far}&vision_radius={vision}&separation=2&cohesion=3"
        ), "", &boids);

        for id in (0..boids.len()).step_by(5) {
            let Some(expected) = brute_force(&flock, id) else { continue };
            let (mind, key) = (flock.shown(id), |offset: Vec3, rules: u32| ((offset * 8.0).as_ivec3().to_array(), rules));
            let mut lists: [Vec<_>; 2] = [
                mind.neighbours.iter().map(|&(offset, rules)| key(offset, rules)).collect(),
                expected.iter().map(|&(_, offset, rules)| key(offset, rules)).collect(),
            ];
            lists.iter_mut().for_each(|list| list.sort());
            prop_assert_eq!(&lists[0], &lists[1]);
            for (got, expected) in mind.forces.iter().zip(textbook_forces(&flock, id, &expected)) {
                prop_assert!(got.distance(expected) < 1e-4 * (1.0 + expected.length()), "{got} is not {expected}");
            }
        }
    }
}

/// Far more neighbours than fit in the buffer or in the prefilter's lists at once.
#[test]
fn the_rules_equal_brute_force_in_a_dense_flock() {
    for world in ["width=21&height=21", "dimensions=3d&width=12&height=12&depth=12"] {
        let flock = flock_with(&format!("{world}&count=2500"), "", 1);
        let checked = (0..2500).step_by(100).filter_map(|id| {
            let seen = brute_force(&flock, id)?;
            assert!(seen.len() > 256);
            for (got, expected) in flock.shown(id).forces.iter().zip(textbook_forces(&flock, id, &seen)) {
                assert!(got.distance(expected) < 1e-4, "{got} is not {expected}");
            }
            Some(id)
        });
        assert!(checked.count() > 5);
    }
}

/// The offsets are whole multiples of 1/128, so their lengths are exact: 3, 4, 12 make 13.
#[test]
fn the_prefilter_passes_a_neighbour_exactly_at_each_radius_anywhere_in_a_large_world() {
    for i in 0..1500 {
        let unit = [1.0 / 128.0, 0.25, 2.0][i % 3];
        let here = Vec3::from([7, 37, 91].map(|prime| (i * prime % 1500) as f32 / 0.15).map(f32::round));
        let here = here + Vec3::new(0.0, 1.0, 2.0) * (i % 97) as f32 / 128.0;
        let offset = [Vec3::new(3.0, 4.0, 12.0), Vec3::new(-12.0, 3.0, -4.0)][i % 2] * unit;
        let [near, far] = [13.0 * unit, 26.0 * unit];
        let pairs = format!(
            "dimensions=3d&width=10000&height=10000&depth=10000&vision_angle=360&vision_radius={far}&\
             cohesion_radius={far}&alignment_radius={near}&separation_radius={near}",
            near = f64::from(near),
            far = f64::from(far),
        );
        let flock = arranged(&pairs, "", &[0.0, 1.0, 2.0].map(|times| (here + offset * times, Vec3::X)));
        let seen = [(1, offset, 0b111), (2, offset * 2.0, 0b100)];
        for (got, expected) in flock.shown(0).forces.iter().zip(textbook_forces(&flock, 0, &seen)) {
            assert!(got.distance(expected) < 1e-4, "at {here}, {got} is not {expected}");
        }
    }
}

#[test]
fn a_neighbour_exactly_at_the_radius_is_found_anywhere_in_a_large_world() {
    for i in 0..2000 {
        let here = flat(i as f32 * 5.0 - 0.125, (i * 37 % 2000) as f32 * 5.0 - 0.125);
        let pair = [(here, Vec3::X), (here + [Vec3::X, Vec3::Y][i % 2] * 5.0, Vec3::X)];
        assert_eq!(
            arranged("width=10000&height=10000&vision_angle=360", "", &pair).metric("neighbours"),
            1.0
        );
    }
}
