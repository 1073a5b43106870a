//! What prey sense, what they are penalised for, and how a group confuses their predators.

use super::*;
use crate::flock::senses::Percept;
use crate::flock::settings::Senses;
use crate::space::unit_at;
use glam::Vec2;

const PREY: &str = "model=prey&step_rate=10&speed=10&vision_angle=360&catch_radius=2";

#[test]
fn prey_and_their_dial_find_a_turn_where_the_manual_says() {
    // The first flies up. The other is on its right, and heads 60° to its left.
    let boids = [(flat(20.0, 20.0), Vec3::Y), (flat(23.0, 20.0), flat(-0.866, 0.5))];
    let straight = "222222222222\n";
    for (senses, rows, face, sector) in [
        ("heading", "224222222222".into(), "", 2),
        ("centre", "22222242".into(), "", 6),
        ("both", straight.repeat(3) + "224222222222", "right", 2),
    ] {
        let pairs = format!("{PREY}&behaviour=learned&senses={senses}");
        let mut flock = arranged(&pairs, "", &boids);
        flock.attach(
            &pairs,
            "",
            "policy",
            &format!("flurry-policy 2\nsenses {senses}\nreward survival\n{rows}"),
        );
        assert!(flock.shown(0).next_velocity.distance(flat(-8.66, 5.0)) < 0.01, "{senses}");
        let dial = flock.dial().unwrap();
        let sectors = &dial.faces.iter().find(|own| own.name == face).unwrap().sectors;
        assert_eq!((sectors[sector].turn, sectors[0].turn), (60.0, 0.0), "{senses}");
    }
}

#[test]
fn a_prey_is_penalised_for_losing_a_neighbour_or_for_having_one() {
    // They are 2, 4, 6 and 8 apart at their first four choices, and see to 5.
    let parting = [(flat(21.0, 20.0), Vec3::X), (flat(19.0, 20.0), Vec3::NEG_X)];
    for (reward, expected) in [
        ("survival", [false; 4]),
        ("company", [false, false, true, false]),
        ("solitude", [true, true, false, false]),
    ] {
        let mut flock = arranged(&format!("{PREY}&behaviour=straight&reward={reward}"), "", &parting);
        let penalised = [0, 1, 2, 3].map(|step| {
            run_steps(&mut flock, step..step + 1);
            flock.experience(1)[0].was_penalised
        });
        assert_eq!(penalised, expected, "{reward}");
    }
}

#[test]
fn a_strike_at_one_of_four_succeeds_as_often_as_the_manual_says() {
    for (confusion, chance) in [(0.0, 1.0), (1.0, 0.25)] {
        let pairs = format!("{PREY}&behaviour=straight&predators=1&prey_confusion={confusion}");
        let group = arranged(&pairs, "", &[0.0, 0.1, 0.2, 0.3].map(|y| (flat(20.0, 20.0 + y), Vec3::X)));
        let strike = |seed| {
            let mut flock = group.clone();
            flock.state.seed = seed;
            (flock.state.predators[0].position, flock.state.predators[0].heading) =
                (flat(19.0, 20.0), Vec3::X);
            run_steps(&mut flock, 0..1);
            flock.metric("catches")
        };
        let share = (0..1000).map(strike).sum::<f64>() / 1000.0;
        assert!((share - chance).abs() < 0.04, "{share}");
    }
}

#[test]
fn the_mirror_of_a_situation_is_the_situation_in_a_mirror() {
    for senses in [Senses::Heading, Senses::Centre, Senses::Both] {
        let mirrors = senses.mirrors().unwrap();
        for (centre, heading) in
            (0..900).map(|index| ((index / 30) as f32 * 0.23, (index % 30) as f32 * 0.22))
        {
            let [own, mirrored] = [1.0, -1.0].map(|side| {
                let sums = [centre, heading].map(|angle| unit_at(side * angle));
                senses.situation(&Percept { threat: [Vec2::X; 2], nearest: Some(sums), sums })
            });
            assert_eq!(mirrors[own], mirrored, "{senses:?} at {centre}, {heading}");
        }
    }
}
