//! Steering clear of walls.

use super::settings::Settings;
use glam::Vec3;

/// Closer than this, the push grows no further.
const CLOSEST: f32 = 0.05;

/// The steering away from the walls that a boid is heading for, by opposite and tangent repulsion.
pub(super) fn avoidance(position: Vec3, heading: Vec3, settings: &Settings) -> Vec3 {
    let world = settings.world();
    let (mut sum, mut count) = (Vec3::ZERO, 0.0);
    for axis in (0..world.dimensions()).filter(|&axis| heading[axis] != 0.0) {
        let distance = if heading[axis] > 0.0 { world.size[axis] - position[axis] } else { position[axis] };
        if distance < settings.look_ahead * heading[axis].abs() {
            let mut along = heading;
            along[axis] = 0.0;
            let tangent = along.normalize_or(Vec3::AXES[usize::from(axis == 0)]);
            let distance = distance.max(CLOSEST);
            sum +=
                settings.tangent * tangent / distance - settings.opposite * heading / (distance * distance);
            count += 1.0;
        }
    }
    if count > 0.0 { sum * (settings.avoidance / (2.0 * count)) } else { Vec3::ZERO }
}
