//! Prey that learn to flock. `UPDATE=1` writes the manual's tables.

use crate::common::{assert_tables, fixture, open};
use crate::table::{measured, tuned};

/// The means of some metrics on seeds that no training here uses.
fn on_unseen_seeds<const N: usize>(link: &str, predators: usize, metrics: [&str; N]) -> [f64; N] {
    let table = measured(&format!(
        "lab_vary=predators:{predators}:{predators}&lab_measure={}&lab_seeds=3&lab_average=on&lab_warmup=200&\
         {link}&seed=500000",
        metrics.join(",")
    ));
    metrics.map(|metric| table.mean(metric))
}

/// The link of trained prey.
fn train(link: &str) -> String {
    tuned(&format!("lab=learn&lab_unseen_seeds=2&{link}")).1
}

#[test]
fn prey_that_are_paid_only_to_survive_flock_and_stay_so_with_no_predator() {
    let mut text = String::from(
        "| training's seed | polarity | with the predators gone | lifetime (s) |\n|---|--:|--:|--:|\n",
    );
    let mut flocks = 0;
    let preset = "preset=learn-to-survive";
    for seed in ["untrained", "1", "1001", "2001", "3001", "4001"] {
        let link = match seed {
            "untrained" => format!("{preset}&behaviour=untrained"),
            _ => train(&format!("{preset}&seed={seed}")),
        };
        // A link leaves out the policy that its preset has.
        assert!(seed != "1" || !link.contains("policy="), "the preset's policy is not that of seed 1");
        let [polarity, lifetime] = on_unseen_seeds(&link, 3, ["polarity", "lifetime"]);
        let [alone] = on_unseen_seeds(&link, 0, ["polarity"]);
        flocks += usize::from(polarity >= 0.8 && alone >= 0.8);
        text += &format!("| {seed} | {polarity:.2} | {alone:.2} | {lifetime:.0} |\n");
    }
    assert!(flocks >= 4, "{text}");
    assert_tables("docs/learning.md", &[("survival", text)]);
}

#[test]
fn senses_and_reward_make_a_flock_a_swarm_or_loners() {
    let mut text = String::from(
        "| `senses` | `reward` | polarity | neighbours in sight | so |\n|---|---|--:|--:|---|\n",
    );
    let preset = "preset=learn-company&seed=1";
    let [chance, by_chance] =
        on_unseen_seeds(&format!("{preset}&behaviour=untrained"), 0, ["polarity", "neighbours"]);
    text += &format!("| untrained | | {chance:.2} | {by_chance:.1} | |\n");
    for (senses, reward, expected) in [
        ("heading", "company", "a flock"),
        ("both", "company", "a flock"),
        ("centre", "company", "a swarm"),
        ("centre", "solitude", "loners"),
    ] {
        let link = train(&format!("{preset}&senses={senses}&reward={reward}"));
        assert_eq!(link.contains("policy="), senses != "heading", "the preset's policy is that of seed 1");
        let [polarity, seen] = on_unseen_seeds(&link, 0, ["polarity", "neighbours"]);
        let found = match () {
            () if polarity > 0.7 => "a flock",
            () if polarity < 0.4 && seen > 3.0 * by_chance => "a swarm",
            () if polarity < 0.4 && seen < 0.7 * by_chance => "loners",
            () => "none of these",
        };
        assert_eq!(found, expected, "{senses}, {reward}: {polarity}, {seen}");
        text += &format!("| `{senses}` | `{reward}` | {polarity:.2} | {seen:.1} | {found} |\n");
    }
    assert_tables("docs/learning.md", &[("choices", text)]);
}

#[test]
fn a_policy_brings_its_senses_and_reward_and_is_not_followed_under_others() {
    let hash = |link: &str| {
        let mut run = open(&format!("preset=learn-company&seed=1&{link}"));
        run.step(20);
        run.hash()
    };
    assert_ne!(hash(""), hash("behaviour=untrained"));
    for other in ["senses=predator", "senses=centre", "reward=solitude"] {
        assert_eq!(hash(other), hash("behaviour=untrained"), "{other}");
    }
    let mut run = open("preset=learn-company&seed=1");
    for (file, senses) in
        [("prey-v1.policy", "predator"), ("prey-v2.policy", "both"), ("prey-v2.policy", "both")]
    {
        run.open_policy(file, &std::fs::read(fixture(file)).unwrap()).unwrap();
        assert_eq!(["senses", "reward"].map(|name| run.get(name).unwrap().to_string()), [senses, "survival"]);
        run.set("reward", "solitude");
    }
}
