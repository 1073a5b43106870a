//! Errands, their queues, and the alarm.

use super::*;
use crate::crowd::errands::Stage;

const FLOOR: &str = "plan=drawn&width=14&depth=8&speed_spread=0";
const THROUGH: &str = "place 1 start 0.5 5 2 7.5 0\nplace 2 exit 13 0 14 2 0";

fn hall(pairs: &str, stops: &str, seed: u64) -> Crowd {
    crowd_on(None, &format!("{FLOOR}&{pairs}"), &format!("{THROUGH}\n{stops}"), seed)
}

/// Runs to the end. Gives each stay at a stop, as the person, the stop, and the seconds at which it began and ended.
fn stays(crowd: &mut Crowd, longest: f32) -> Vec<(usize, u8, [f32; 2])> {
    let (mut ended, mut begun) = (Vec::new(), vec![None; crowd.people.all.len()]);
    while !crowd.is_finished() {
        assert!(crowd.time() < longest, "{}", stragglers(crowd));
        run_for(crowd, 0.05);
        for (id, since) in begun.iter_mut().enumerate() {
            if crowd.errands.tasks[id].stage == Stage::Served {
                since.get_or_insert((crowd.people.all[id].stop.unwrap(), crowd.time()));
            } else if let Some((stop, since)) = since.take() {
                ended.push((id, stop, [since, crowd.time()]));
            }
        }
    }
    ended
}

#[test]
fn arrivals_are_a_poisson_process() {
    let crowd = crowd("count=4000&arrivals=30", 1);
    let gaps = || crowd.people.params.windows(2).map(|pair| f64::from(pair[1].comes - pair[0].comes));
    assert!((mean(gaps()) - 2.0).abs() < 0.1);
    // An exponential gap is longer than its mean with the chance 1/e.
    assert!((mean(gaps().map(|gap| f64::from(u8::from(gap > 2.0)))) - 0.368).abs() < 0.025);
    assert_eq!(crowd.people.on_floor().count(), 1);
}

/// One counter with a fixed time, and random arrivals, is the M/D/1 queue. Its service includes moving up.
#[test]
fn the_wait_at_one_counter_is_that_of_queueing_theory() {
    let counter = "place 3 counter 11 4 4 4 0 1 8 1";
    let busy = stays(&mut hall("count=10", counter, 1), 200.0);
    let service = f64::from(busy[9].2[0] - busy[1].2[0]) / 8.0;
    assert!((8.0..10.5).contains(&service), "{service}");
    for load in [0.4, 0.7] {
        let (mut waits, mut by_lindley) = (Vec::new(), Vec::new());
        for seed in 1..=6 {
            let mut crowd = hall(&format!("count=60&arrivals={}", 60.0 * load / service), counter, seed);
            evacuate(&mut crowd, 3000.0, |_, _| {});
            waits.push(measure(&crowd, "queue_time"));
            // Each waits as long as the last did, and their service, less the gap between the two.
            let gaps = crowd.people.params.windows(2).map(|pair| f64::from(pair[1].comes - pair[0].comes));
            let later = gaps.scan(0.0, |wait: &mut f64, gap| {
                *wait = (*wait + service - gap).max(0.0);
                Some(*wait)
            });
            by_lindley.push(mean(later.chain([0.0])));
        }
        let (wait, lindley) = (mean(waits), mean(by_lindley));
        let pollaczek_khinchine = load * service / (2.0 * (1.0 - load));
        let cells = [service, wait, lindley, pollaczek_khinchine].map(|seconds| format!("{seconds:.1} s"));
        assert_row("errands-and-fire.md", &[&load.to_string(), &cells.join(" | ")]);
        assert!((wait - lindley).abs() < 0.5 + 0.1 * lindley, "{wait} against {lindley}");
        assert!((wait / pollaczek_khinchine - 1.0).abs() < 0.35, "{wait} against {pollaczek_khinchine}");
    }
}

#[test]
fn everyone_does_their_errands_in_order_and_a_counter_serves_one_at_a_time() {
    let mut crowd = open("preset=errands&count=60&alarm=0&stop_time=0.5", 1);
    let all = stays(&mut crowd, 400.0);
    let mark = |stop: u8| crowd.errands.stops[usize::from(stop)].mark;
    let mut at_kiosk = 0;
    for (id, person) in crowd.people.all.iter().enumerate() {
        let errands: Vec<f32> =
            all.iter().filter(|stay| stay.0 == id).map(|stay| mark(stay.1).errand).collect();
        at_kiosk += usize::from(errands == [1.0, 2.0, 3.0]);
        let allowed: &[&[f32]] = if person.trip == 0 { &[&[1.0, 3.0], &[1.0, 2.0, 3.0]] } else { &[&[]] };
        assert!(allowed.contains(&&errands[..]), "{id}: {errands:?}");
    }
    // A quarter of 48, within 2.5 standard deviations.
    assert!((5..=19).contains(&at_kiosk), "{at_kiosk}");
    for &(id, stop, [from, to]) in &all {
        assert!((to - from - 0.5 * mark(stop).seconds).abs() < 0.06);
        let overlaps = |other: &(usize, u8, [f32; 2])| {
            other.0 != id && other.1 == stop && other.2[0] < to && other.2[1] > from
        };
        assert!(!mark(stop).is_counter || !all.iter().any(overlaps));
    }
    assert_eq!([measure(&crowd, "errands_done"), measure(&crowd, "errands_missed")], [all.len() as f64, 0.0]);
}

#[test]
fn two_counters_for_one_errand_share_a_crowd_and_halve_its_time() {
    let (one, two) = ("place 3 counter 11 3 4 3 0 1 10 1", "place 4 counter 11 6 4 6 0 1 10 1");
    let alone = evacuate(&mut hall("count=16", one, 1), 400.0, |_, _| {});
    let shared = stays(&mut hall("count=16", &format!("{one}\n{two}"), 1), 400.0);
    assert!((7..=9).contains(&shared.iter().filter(|stay| stay.1 == 0).count()));
    assert!((0.45..0.62).contains(&(f64::from(shared[15].2[1]) / alone)));
}

#[test]
fn an_errand_is_given_up_if_its_queue_is_full_or_walled_in() {
    let mut crowd = crowd_on(None, "plan=hall&count=100", "place 1 counter 15 5 15 9 0 1 1 1", 1);
    evacuate(&mut crowd, 400.0, |_, _| {});
    let [done, missed] = ["errands_done", "errands_missed"].map(|name| measure(&crowd, name));
    assert!(done >= 40.0 && missed > 0.0 && done + missed == 100.0, "{done} and {missed}");

    let mut crowd = hall(
        "count=5",
        "place 3 counter 13 7 13 7 0 1 5 1\nplace 4 wall 11 5 14 5\nplace 5 wall 11 5 11 8",
        1,
    );
    evacuate(&mut crowd, 30.0, |_, _| {});
    assert_eq!(["errands_done", "errands_missed"].map(|name| measure(&crowd, name)), [0.0, 5.0]);
}

#[test]
fn at_the_alarm_errands_are_dropped_nobody_comes_and_any_exit_will_do() {
    let mut crowd = open("preset=errands&arrivals=70&alarm=80", 1);
    run_for(&mut crowd, 79.95);
    let (done, inside) = (measure(&crowd, "errands_done"), crowd.people.on_floor().count());
    assert!(measure(&crowd, "queueing") >= 5.0);
    run_for(&mut crowd, 0.1);
    assert_eq!(measure(&crowd, "queueing"), 0.0);
    assert!(measure(&crowd, "remaining") <= inside as f64 + 1.0);
    let mut by_the_street = 0;
    evacuate(&mut crowd, 115.0, |_, now| {
        by_the_street += usize::from(!now.state.is_on_floor() && now.trip == 0 && now.place.x < 2.0)
    });
    assert!(by_the_street >= 5 && measure(&crowd, "errands_done") <= done + 1.0);
}
