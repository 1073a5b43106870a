//! The walking model: a collision-free speed model with personal space, keeping right, overtaking
//! and sway. People choose a heading, then walk as fast as the gap ahead allows.

use super::settings::Settings;
use glam::Vec2;

pub(super) const STEPS_PER_SECOND: f32 = 20.0;
pub(super) const TIME_STEP: f32 = 1.0 / STEPS_PER_SECOND;
pub(super) const RADIUS: f32 = 0.18;
/// How far people take note of each other.
pub(super) const NEIGHBOUR_RANGE: f32 = 2.0;

/// `l`: the distance at which two people touch.
const CONTACT: f32 = 2.0 * RADIUS;
const PERSONAL_RANGE: f32 = 1.06;
const PERSONAL_FALLOFF: f32 = 0.1;
/// Oncoming people farther to the side than this pass without any change of course.
const PASSING_WIDTH: f32 = 0.74;
const TURN_TIME: f32 = 0.2;
/// At this speed a step is still shorter than a body's radius, which keeps people from crossing walls.
const FASTEST: f32 = 3.0;

/// What others can tell of a person.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outline {
    pub position: Vec2,
    pub height: f32,
    /// `e`: the unit direction of their route.
    pub route: Vec2,
    pub speed: f32,
}

/// What a person carries from one step to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gait {
    /// `h`, which is shorter than 1 while they turn. Zero until they set off.
    pub heading: Vec2,
    /// `z`
    pub sway: f32,
    /// How much faster than most they like to walk, in standard deviations.
    pub haste: f32,
}

impl Gait {
    /// `v0`. With the default settings the cuts keep it from 0.7 to 2.0 m/s.
    pub fn free_speed(&self, settings: &Settings) -> f32 {
        (settings.speed + settings.speed_spread * self.haste.clamp(-2.46, 2.54)).clamp(0.2, FASTEST)
    }

    /// Turns, and gives the velocity for this step. `noise` is uniform from -1 to 1.
    pub fn decide(&mut self, me: &Outline, others: &[Outline], noise: f32, settings: &Settings) -> Vec2 {
        let free_speed = self.free_speed(settings);
        self.sway += settings.sway * (6.0 * TIME_STEP).sqrt() * noise - self.sway * TIME_STEP;
        let sideways = settings.keep_right * keep_right(me, others)
            + settings.overtaking * overtake(me, others, free_speed, settings.time_gap)
            + self.sway;
        let wanted =
            me.route + personal_space(me, others) * settings.personal_space + me.route.perp() * sideways;
        if self.heading == Vec2::ZERO {
            self.heading = me.route;
        }
        self.heading += (wanted.normalize_or_zero() - self.heading) * (TIME_STEP / TURN_TIME);
        let gap = gap_ahead(me.position, self.heading.normalize_or_zero(), others);
        self.heading * ((gap - CONTACT) / settings.time_gap).clamp(0.0, free_speed)
    }
}

/// Away from those close by, and most from those in front.
fn personal_space(me: &Outline, others: &[Outline]) -> Vec2 {
    let mut push = Vec2::ZERO;
    for offset in others.iter().map(|other| other.position - me.position) {
        if offset.length_squared() < PERSONAL_RANGE * PERSONAL_RANGE {
            let toward = offset.normalize_or_zero();
            let strength = libm::expf((CONTACT - offset.length()) / PERSONAL_FALLOFF);
            push -= toward * (strength * (1.0 + toward.dot(me.route)) / 2.0);
        }
    }
    push
}

/// To the right of oncoming people, unless they are already well on that side. From -1 to 1.
fn keep_right(me: &Outline, others: &[Outline]) -> f32 {
    let mut urge = 0.0;
    for other in others.iter().filter(|other| other.route.dot(me.route) < -0.5) {
        let offset = other.position - me.position;
        let right = offset.dot(me.route.perp());
        if offset.dot(me.route) > 0.0 && right.abs() < PASSING_WIDTH {
            urge += libm::expf(CONTACT - offset.length()) * if right > 0.2 { -1.0 } else { 1.0 };
        }
    }
    f32::clamp(urge, -1.0, 1.0)
}

/// Round the nearest person in the way, if they are slow and close: -1, 0 or 1.
fn overtake(me: &Outline, others: &[Outline], free_speed: f32, time_gap: f32) -> f32 {
    let ahead =
        in_the_way(me.position, me.route, others.iter().filter(|other| other.route.dot(me.route) >= -0.5));
    match ahead {
        Some((other, distance))
            if other.speed < free_speed && distance < CONTACT + 1.2 * free_speed * time_gap =>
        {
            if (other.position - me.position).dot(me.route.perp()) > 0.0 { -1.0 } else { 1.0 }
        }
        _ => 0.0,
    }
}

fn gap_ahead(position: Vec2, direction: Vec2, others: &[Outline]) -> f32 {
    in_the_way(position, direction, others.iter()).map_or(f32::INFINITY, |(_, distance)| distance)
}

/// The nearest person that a body would brush against on this line, and their distance.
fn in_the_way<'a>(
    position: Vec2,
    direction: Vec2,
    others: impl Iterator<Item = &'a Outline>,
) -> Option<(&'a Outline, f32)> {
    let on_line = others.filter(|other| {
        let offset = other.position - position;
        offset.dot(direction) > 0.0 && offset.perp_dot(direction).abs() < CONTACT
    });
    let nearest = on_line.min_by_key(|other| other.position.distance_squared(position).to_bits())?;
    Some((nearest, nearest.position.distance(position)))
}
