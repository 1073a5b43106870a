//! Chunks give the same bits, whoever does them and in whatever order.

use super::{SPACE, Sandbox, setting};
use crate::program::Population;
use crate::space::{Boids, Budget, World};

/// Two species, so that one chunk holds both, with memory, measures, the nearest few, births and deaths.
const PROGRAM: &str = r#"
@species(count=4600, sight=3)
def ants(me):
    me.m = sin(me.m) + sum(other.m * other.distance for other in neighbours()) / 50 + random()
    steer(mean(other.offset * cos(other.m) for other in nearest(40, within=inf)))
    measure("m", me.m)
    histogram("speeds", me.speed, 0, 8)
    if time > 0.1 and random() < 0.05:
        become(bees)

@species(count=1400, view=200)
def bees(me):
    for ant in nearest(2, ants, within=inf):
        steer(ant.offset)
    if time > 0.1 and random() < 0.1:
        hatch()
    if time > 0.1 and random() < 0.1:
        die()
"#;

const STEPS: usize = 4;

/// After the first step, which is never shared.
fn start() -> Sandbox {
    let start = Sandbox::new(PROGRAM, World { wraps: true, ..SPACE }).after(1);
    assert!(start.population.useful_threads() >= 7);
    start
}

#[test]
fn one_two_and_seven_threads_give_the_bits_of_a_plain_step() {
    let (start, plain) = (start(), start().after(STEPS));
    assert_ne!(plain.population.counts(), start.population.counts());
    for threads in [1, 2, 7] {
        let mut own = start.clone();
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            for step in 1..=STEPS as u64 {
                let setting = setting(own.world, step, &own.sliders);
                assert!(own.population.advance(&mut own.boids, &setting, &mut Budget::parallel()));
            }
        });
        assert!(own.bits() == plain.bits(), "{threads} threads");
        assert_eq!(own.population.histograms(), plain.population.histograms());
    }
}

fn send(message: impl FnOnce(&mut dyn FnMut(&mut [u8]))) -> Vec<u8> {
    let mut bytes = Vec::new();
    message(&mut |part| bytes.extend_from_slice(part));
    bytes
}

fn receive(mut bytes: &[u8], message: impl FnOnce(&mut dyn FnMut(&mut [u8]))) {
    message(&mut |part| part.copy_from_slice(bytes.split_off(..part.len()).unwrap()));
    assert!(bytes.is_empty());
}

#[test]
fn chunks_may_come_by_message_out_of_order_twice_or_never() {
    let mut own = start();
    let mut worker = Population::with_counts(vec![0, 0], own.population.program().clone(), 3);
    let (mut boids, unlimited) = (Boids::default(), &mut Budget::unlimited());
    for step in 1..=STEPS as u64 {
        let setting = &setting(own.world, step, &own.sliders);
        own.population.begin(setting, unlimited);
        let state = send(|transfer| own.population.transfer_state(&mut own.boids, transfer));
        receive(&state, |transfer| worker.transfer_state(&mut boids, transfer));
        worker.abandon();
        // The page is half way through a chunk that then comes.
        assert!(own.population.advance_chunk(3, &own.boids, setting, unlimited));
        assert!(!own.population.advance_chunk(2, &own.boids, setting, &mut Budget::new(50_000)));
        for index in [own.population.chunks() - 1, 4, 2, 4, 3, 0] {
            while !worker.run_chunk(index, &boids, setting, &mut Budget::new(20_000)) {}
            let chunk = send(|transfer| worker.send_chunk(transfer));
            receive(&chunk, |transfer| own.population.receive_chunk(index, transfer));
            assert!(own.population.advance_chunk(index, &own.boids, setting, &mut Budget::new(1)));
        }
        assert!(own.population.advance(&mut own.boids, setting, unlimited));
    }
    assert!(own.bits() == start().after(STEPS).bits());
}

#[test]
fn a_dropped_step_gets_another_ticket_and_a_small_or_cheap_one_is_not_shared() {
    let Sandbox { mut population, world, sliders, .. } = start();
    let ticket = |population: &mut Population| {
        population.begin(&setting(world, 1, &sliders), &mut Budget::unlimited())
    };
    let (first, mut copy) = (ticket(&mut population), population.clone());
    assert_eq!(ticket(&mut population), first);
    population.abandon();
    copy.abandon();
    let (second, third) = (ticket(&mut population), ticket(&mut copy));
    assert!(first != second && second != third && third != first);

    let small = PROGRAM.replace("4600", "100").replace("1400", "500");
    for text in [&small, "@species(count=50000)\ndef ants(me):\n    me.m += 1"] {
        assert!(!Sandbox::new(text, SPACE).after(1).population.is_worth_sharing(), "{text}");
    }
}
