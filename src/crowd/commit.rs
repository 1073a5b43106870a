//! The end of a step, at which everything changes at once.

use super::Crowd;
use super::carts::CONTACT;
use super::people::{Person, State};
use super::walk::TIME_STEP;
use crate::space::Noise;

/// Someone who waits enters only where nobody is this close, in metres.
const ROOM_TO_ENTER: f32 = 0.8;
const TRIES_TO_ENTER: u32 = 8;

impl Crowd {
    pub(super) fn commit(&mut self, step: u64) {
        std::mem::swap(&mut self.people.all, &mut self.step.next);
        self.steps = step + 1;
        self.tally.count(&self.step.next, &self.people, self.steps);
        self.gauge.count(&self.step.next, &mut self.people.all, self.steps);
        let (ground, bodies) = (&mut self.ground, &self.step.bodies);
        for cart in &mut ground.carts.all {
            let is_taken = |place, height| bodies.any_near(place, height, CONTACT);
            cart.roll(&ground.floor, &ground.barriers, self.settings.cart_speed, is_taken);
        }
        self.admit(&Noise::new(self.seed, step, 1));
        self.adopt_marks();
        self.sheet.write(&self.people);
        self.trails.add(&self.people.all, self.steps);
        self.show_roles_and_states();
    }

    /// Lets in the first who waits for each trip, if a few random places hold one with room.
    fn admit(&mut self, noise: &Noise) {
        let (graph, mut entered) = (self.ground.graph(), None);
        for (trip, places) in (0..).zip(&self.people.starts.places).filter(|(_, places)| !places.is_empty()) {
            // Those who have only just ended a trip stay away for a step.
            let waits = |person: &Person| (person.state, person.trip) == (State::Outside, trip);
            let mut people = self.people.all.iter_mut().zip(&self.step.next);
            let Some((person, _)) = people.find(|(now, was)| waits(now) && waits(was)) else { continue };
            let pick =
                |attempt| (noise.signed_one(attempt).abs() * places.len() as f32) as usize % places.len();
            let has_room = |&node: &u32| {
                !self.step.bodies.any_near(graph.position(node), graph.height(node), ROOM_TO_ENTER)
                    && entered.is_none_or(|other| graph.point(node).distance(other) > ROOM_TO_ENTER)
            };
            if let Some(node) = (0..TRIES_TO_ENTER).map(|attempt| places[pick(attempt)]).find(has_room) {
                person.enter(graph, node);
                entered = Some(person.point());
            }
        }
    }

    /// Marks take effect only here, so it makes no difference how often they changed within a step.
    pub(super) fn adopt_marks(&mut self) {
        let Self { ground, planner, people, props, .. } = self;
        let gone = ground.barriers.update(&props.barriers, self.steps as f32 * TIME_STEP);
        ground.carts.update(&ground.floor, &props.carts);
        self.gauge.place(props.line.or(ground.floor.course.line), &mut people.all);
        let every = ground.barriers.all();
        if every | gone != 0 {
            people.share_knowledge(gone);
            planner.forget(gone);
        }
        if planner.goals.differ(&self.goals) {
            planner.aim(self.goals.clone());
        }
        planner.renew(ground.graph(), self.settings.crowd_cost);
        for person in people.all.iter_mut().filter(|person| person.state != State::Arrived) {
            planner.assign(person, every);
        }
    }

    /// A goal that cannot be reached shows at once, before the step that acts on it.
    pub(super) fn show_roles_and_states(&mut self) {
        let is_news = self.steps == 0 || self.planner.goals.differ(&self.goals);
        let Self { people, goals, ground, settings, sheet, .. } = self;
        for (id, (person, nature)) in people.all.iter().zip(people.natures.iter()).enumerate() {
            let has_way = || goals.can_be_reached(ground.graph(), person.trip, person.node);
            sheet.state[id] = match person.state {
                State::Walking | State::Blocked | State::Waiting if is_news && !has_way() => State::NoWay,
                State::NoWay if is_news && person.known == 0 && has_way() => State::Walking,
                state => state,
            };
            let knows = u8::from(person.known != 0);
            sheet.role[id] =
                person.trip | nature.team << 1 | u8::from(nature.pushes(settings)) << 3 | knows << 4;
        }
    }
}
