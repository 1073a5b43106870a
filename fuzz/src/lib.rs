//! What must hold for any input. Each target in `targets/` calls one of these.

use flurry::{Asset, FileError, Run, Share};

/// The parts of one input, set apart by a byte that no text holds.
pub fn parts<const N: usize>(data: &[u8]) -> [&[u8]; N] {
    let mut parts = data.splitn(N, |&byte| byte == 0xfd);
    [(); N].map(|()| parts.next().unwrap_or_default())
}

/// A link's packed value. A fuzzer would never find one by changing its letters.
pub fn pack(bytes: &[u8]) -> String {
    data_encoding::BASE32_NOPAD.encode(&miniz_oxide::deflate::compress_to_vec_zlib(bytes, 1))
}

/// A message is one short line, whatever it quotes.
pub fn check_message(message: &str) {
    assert!(message.len() < 1000 && !message.contains(['\n', '\r']), "{message}");
}

pub fn check_error(error: &FileError) {
    check_message(&error.cause);
}

pub fn reopen(run: &Run) -> Run {
    Run::open(&run.link(Share::Replay), None).0
}

/// Steps a run, which must stay finite, and its replay link, which must give the same bits.
pub fn check_run(mut run: Run, reopen: impl FnOnce(&Run) -> Run) {
    let mut replay = reopen(&run);
    assert_eq!(replay.link(Share::Replay), run.link(Share::Replay));
    run.step(3);
    replay.step(3);
    assert_eq!(replay.hash(), run.hash());
    let live = run.info().metrics.iter().filter(|metric| metric.live).map(|metric| metric.name);
    let metrics = run.measure(&live.collect::<Vec<_>>());
    assert!(metrics.iter().flatten().all(|value| value.is_finite()), "{metrics:?}");
}

/// Files are refused with a cause, or else a crowd can walk on them and they survive a run file.
pub fn check_files(files: &[(&str, &[u8])]) {
    let size: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    let opened = match Asset::open(files.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect()) {
        Ok(opened) => opened,
        Err(error) => return check_error(&error),
    };
    // A bake takes a thousand times as long as reading, so only some inputs go on to one.
    if !size.is_multiple_of(16) {
        return;
    }
    let link = opened.link.unwrap_or("scene=crowd&plan=map&seed=1".into());
    let (run, _) = Run::open(&format!("{link}&count=3&spacing=0.5"), opened.asset);
    if let Some(Err(error)) = run.navigator() {
        check_error(&error);
    }
    check_run(run, |run| {
        let saved = Asset::open(vec![("a.flurry".into(), run.run_file(Share::Replay).into())]).unwrap();
        Run::open(&saved.link.unwrap(), saved.asset).0
    });
}
