//! The behaviours. CONTRIBUTING.md shows how to add one.

mod behaviour;
mod formula;
mod leaders;
mod obstacles;
mod pointer;
mod predators;
mod roost;
mod search;
mod survey;

pub(super) use behaviour::Behaviour;

use super::settings::Settings;
use super::state::State;
use super::steering::{Context, Decision, Role};
use crate::scene::{Setup, Usage};
use glam::Vec3;

/// Makes `Kind`, and `Behaviours` with a field for each. `each_active!(all, ref one => statement)` is
/// compiled once for each behaviour.
macro_rules! behaviours {
    ($($file:ident::$name:ident,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(super) enum Kind { $($name),+ }

        #[derive(Clone, Debug, Default)]
        pub(super) struct Behaviours {
            $(pub $file: $file::$name,)+
            /// One bit for each kind.
            active: u32,
        }

        impl Behaviours {
            pub fn uses(settings: &Settings, heeds: impl Fn(Kind) -> bool) -> impl Iterator<Item = Usage> {
                [$(heeds(Kind::$name).then(|| $file::$name::default().uses(settings))),+].into_iter().flatten()
            }

            pub fn configure(&mut self, setup: &Setup, state: &State, heeds: impl Fn(Kind) -> bool) {
                $(self.$file.configure(setup, state);)+
                self.active = $(u32::from(heeds(Kind::$name) && self.$file.is_active(state)) << Kind::$name as u32)|+;
            }
        }

        macro_rules! each_active {
            ($all:expr, $one:pat => $body:expr) => {
                $(if $all.is_active(Kind::$name) {
                    #[allow(clippy::toplevel_ref_arg, reason = "the caller chooses how it is borrowed")]
                    let $one = $all.$file;
                    $body;
                })+
            };
        }
    };
}

// Forces are summed in this order, which rounding makes part of every run. So a new behaviour goes last.
behaviours! {
    obstacles::Obstacles,
    leaders::Leaders,
    roost::Roost,
    pointer::Pointer,
    predators::Predators,
    formula::OwnRule,
    survey::Survey,
    search::Search,
}

/// Each of these calls the method of [`Behaviour`] that has its name, on those that are active.
impl Behaviours {
    pub fn is_active(&self, kind: Kind) -> bool {
        self.active >> kind as u32 & 1 == 1
    }

    pub fn are_idle(&self) -> bool {
        self.active == 0
    }

    pub fn adjust(&self, settings: &mut Settings) {
        each_active!(self, ref one => one.adjust(settings));
    }

    pub fn nearest_range(&self, settings: &Settings) -> Option<f32> {
        let mut range = None;
        each_active!(self, ref one => range = one.nearest_range(settings).into_iter().chain(range).reduce(f32::max));
        range
    }

    pub fn begin(&mut self) {
        each_active!(self, ref mut one => one.begin());
    }

    #[inline(always)]
    pub fn role(&self, state: &State, id: usize, position: Vec3) -> Option<Role> {
        let mut role = None;
        each_active!(self, ref one => role = one.role(state, id, position).or(role));
        role
    }

    #[inline(never)]
    pub fn steer<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) {
        each_active!(self, ref one => one.steer(context, decision));
    }

    #[inline(never)]
    pub fn record<const D: usize>(&mut self, state: &State, decision: &Decision<D>) {
        each_active!(self, ref mut one => one.record(state, decision));
    }

    pub fn finish(&mut self, state: &mut State) {
        each_active!(self, ref mut one => one.finish(state));
    }

    pub fn metric(&self, state: &State, name: &str) -> Option<f64> {
        let mut value = None;
        each_active!(self, ref one => value = value.or_else(|| one.metric(state, name)));
        value
    }
}
