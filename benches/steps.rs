//! Native time for one step of each preset: `cargo bench`.

use criterion::{Criterion, criterion_group, criterion_main};
use flurry::{Run, SCENES};

/// Steps timed from one starting state, so that every sample does the same work.
const STEPS: u64 = 10;

fn presets(criterion: &mut Criterion) {
    for scene in SCENES {
        let mut group = criterion.benchmark_group(scene.name);
        group.sample_size(20).throughput(criterion::Throughput::Elements(STEPS));
        for preset in scene.presets {
            group.bench_function(preset.name, |bencher| {
                let (mut warm, _) =
                    Run::open(&format!("scene={}&preset={}&seed=1", scene.name, preset.name), None);
                warm.step(100);
                bencher.iter_batched_ref(
                    || warm.clone(),
                    |run| run.step(STEPS),
                    criterion::BatchSize::LargeInput,
                );
            });
        }
    }
}

criterion_group!(benches, presets);
criterion_main!(benches);
