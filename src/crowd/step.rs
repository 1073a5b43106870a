//! One step of the crowd, as a list of phases.

use super::constants::STEPS_PER_SECOND;
use super::levels::{CART_CONTACT, Environment};
use super::pedestrians::{Pedestrian, PedestrianState};
use super::state::{Crowd, Scratch};
use super::walking::{Cursor, Motion, desire, embody, settle};
use crate::space::{Budget, Noise};

/// A step, in order. Each phase goes on from the cursor, and says whether it has finished. Nobody moves,
/// for anything that reads the crowd, until the last.
const PHASES: [fn(&mut Crowd, &mut Budget) -> bool; 6] =
    [renew_flow_fields, sort_bodies, choose_desired_velocities, walk, settle_moves, commit];

/// Someone who waits enters only where nobody is this close, in metres.
const ROOM_TO_ENTER: f32 = 0.8;
const TRIES_TO_ENTER: u32 = 8;

/// Goes on with the step, and says whether it is done.
pub(crate) fn advance(crowd: &mut Crowd, budget: &mut Budget) -> bool {
    while !budget.is_spent() && PHASES[crowd.scratch.phase](crowd, budget) {
        let Scratch { phase, cursor, .. } = &mut crowd.scratch;
        (*phase, *cursor) = ((*phase + 1) % PHASES.len(), Cursor::default());
        if *phase == 0 {
            return true;
        }
    }
    false
}

fn renew_flow_fields(crowd: &mut Crowd, budget: &mut Budget) -> bool {
    crowd.flow_fields.work(&crowd.environment, &crowd.people.all, budget)
}

fn sort_bodies(crowd: &mut Crowd, budget: &mut Budget) -> bool {
    let Scratch { bodies, next, .. } = &mut crowd.scratch;
    next.clone_from(&crowd.people.all);
    bodies.sort(&crowd.environment.level, &crowd.people);
    budget.spend(5000 + 40 * next.len());
    true
}

fn choose_desired_velocities(crowd: &mut Crowd, budget: &mut Budget) -> bool {
    let (now, Scratch { bodies, motions, next, cursor, .. }) = crowd.split();
    let (noise, cost) = (Noise::new(now.seed, now.step, 0), 150 + 20 * now.environment.obstacle_count());
    let cost = cost + if now.environment.smoke.fires != 0 { 600 } else { 0 };
    for point in budget.take(&mut cursor.item, bodies.len(), cost) {
        let ((id, periods), slot) = (bodies.owners[point], bodies.slot(point));
        let person = &mut next[id as usize];
        if periods == 0.0 {
            *person = desire(&now, id as usize, &noise);
        }
        (bodies.all[slot], motions[slot]) = embody(&now, id as usize, person, periods);
    }
    cursor.item == bodies.len()
}

fn walk(crowd: &mut Crowd, budget: &mut Budget) -> bool {
    let (now, Scratch { model, bodies, motions, cursor, .. }) = crowd.split();
    model.walk(&now, bodies, motions, cursor, budget)
}

fn settle_moves(crowd: &mut Crowd, budget: &mut Budget) -> bool {
    let (now, Scratch { bodies, motions, next, cursor, .. }) = crowd.split();
    let (noise, cost) = (Noise::new(now.seed, now.step, 2), 80 + 10 * now.environment.obstacle_count());
    for point in budget.take(&mut cursor.item, bodies.len(), cost) {
        let (id, periods) = bodies.owners[point];
        if periods == 0.0 {
            let (person, motion) = (&mut next[id as usize], &mut motions[bodies.slot(point)]);
            if person.is_step_free || now.environment.smoke.fires != 0 {
                keep_to_open_floor(person, motion, now.environment);
            }
            settle(person, id, motion, &now, &noise);
        }
    }
    cursor.item == bodies.len()
}

/// No crowd presses anyone into flames, or a wheelchair onto stairs or against a wall. They slide along the edge.
#[cold]
fn keep_to_open_floor(person: &Pedestrian, motion: &mut Motion, environment: &Environment) {
    let (is_open, from, to) =
        (|node| environment.is_open(node, person.is_step_free), person.place, motion.place);
    if is_open(person.node) && !is_open(motion.node) {
        let slides = [to.with_x(from.x), to.with_y(from.y)].map(|to| environment.step(person.node, from, to));
        let open = slides.into_iter().filter(|&(_, node)| is_open(node));
        let farthest = open.max_by_key(|(place, _)| place.distance(from).to_bits());
        (motion.place, motion.node) = farthest.unwrap_or((from, person.node));
        motion.velocity = (motion.place - from) * STEPS_PER_SECOND;
    }
}

fn commit(crowd: &mut Crowd, _: &mut Budget) -> bool {
    let noise = Noise::new(crowd.seed, crowd.steps, 1);
    std::mem::swap(&mut crowd.people.all, &mut crowd.scratch.next);
    crowd.steps += 1;
    crowd.metrics.count(&crowd.scratch.next, &mut crowd.people, crowd.steps);
    roll_carts(crowd);
    admit(crowd, &noise);
    crowd.adopt_marks();
    crowd.buffers.write_motion(&crowd.people);
    crowd.buffers.extend_trails(&crowd.people.all, crowd.steps);
    crowd.write_states();
    true
}

fn roll_carts(crowd: &mut Crowd) {
    let Environment { level, barriers, carts, .. } = &mut crowd.environment;
    let is_taken = |place, height| crowd.scratch.bodies.any_near(place, height, CART_CONTACT);
    carts.all.iter_mut().for_each(|cart| cart.roll(level, barriers, crowd.settings.cart_speed, is_taken));
}

/// Lets in the first who waits for each trip, if a few random places hold one with room.
fn admit(crowd: &mut Crowd, noise: &Noise) {
    let (graph, mut entered) = (crowd.environment.graph(), None);
    let time = crowd.time();
    for (trip, places) in (0..).zip(&crowd.people.starts.places).filter(|(_, places)| !places.is_empty()) {
        // Those who have only just ended a trip stay away for a step.
        let waits = |person: &Pedestrian| (person.state, person.trip) == (PedestrianState::Outside, trip);
        let mut people = crowd.people.all.iter_mut().zip(&crowd.scratch.next).zip(crowd.people.params.iter());
        let next = people.find(|((now, was), params)| waits(now) && waits(was) && params.comes <= time);
        let Some(((person, _), _)) = next else { continue };
        let pick = |attempt| (noise.signed_one(attempt).abs() * places.len() as f32) as usize % places.len();
        let has_room = |&node: &u32| {
            !crowd.scratch.bodies.any_near(graph.position(node), graph.height(node), ROOM_TO_ENTER)
                && crowd.environment.is_open(node, person.is_step_free)
                && entered.is_none_or(|other| graph.point(node).distance(other) > ROOM_TO_ENTER)
        };
        if let Some(node) = (0..TRIES_TO_ENTER).map(|attempt| places[pick(attempt)]).find(has_room) {
            person.enter(graph, node);
            entered = Some(person.point());
        }
    }
}
